"""`numball-cluster` against real schedulers and workers."""

import json
import os
import signal
import subprocess

import psutil
import pytest
from distributed import Client, Security

GAME = ["--length", "3", "--alphabet", "1-6", "--repeats", "all", "--objective", "average"]
QUESTION = [*GAME, "--jobs", "6"]
# Makes `numball work -` wait for ever for its job, after it has left its process id.
STALL = '[ "$1" = work ] && echo $$ > pid && mv pid stalled && exec <> never'
# Notes each job that starts. The first waits until the test writes to `gate`.
GATED = """if [ "$1" = work ]; then
    echo >> started
    mkdir once 2> /dev/null && echo $$ > pid && mv pid stalled && read _ < gate
fi"""


def finish(process, code):
    stdout, stderr = process.communicate(timeout=600)
    assert process.returncode == code, stderr
    assert "Traceback" not in stderr
    return stdout, stderr


def assert_optimal(process):
    stdout, stderr = finish(process, 0)
    summary = json.loads(stdout)
    alone = json.loads(subprocess.check_output(["numball", "solve", "--json", *GAME]))
    assert (summary["status"], summary["total"]) == ("optimal", alone["total"])
    return stderr


def stalled_job(lab):
    lab.wait_for((lab.folder / "stalled").exists)
    return psutil.Process(int((lab.folder / "stalled").read_text()))


def read_until(process, words):
    """What the process says, up to these words."""
    said = ""
    while words not in said:
        # By the byte, so that nothing is left in a buffer that `communicate` does not read.
        byte = os.read(process.stderr.fileno(), 1)
        assert byte, said
        said += byte.decode(errors="ignore")
    return said


def has_ended(process):
    try:
        return process.status() == psutil.STATUS_ZOMBIE
    except psutil.NoSuchProcess:
        return True


def test_a_local_cluster_keeps_to_loopback_and_resumes_after_a_kill(lab):
    os.mkfifo(lab.folder / "never")
    once = lab.stand_in(f'[ "$1" = work ] && mkdir once 2> /dev/null && {STALL}')
    first = lab.prove("--workers", "2", "--worker-numball", once / "numball", *QUESTION)
    stalled_job(lab)
    lab.wait_for(lab.results)
    client = psutil.Process(first.pid)
    family = [client, *client.children(recursive=True)]
    members = {process.pid for process in family}
    listeners = [each for each in psutil.net_connections() if each.status == psutil.CONN_LISTEN]
    assert {each.laddr.ip for each in listeners if each.pid in members} == {"127.0.0.1"}

    first.kill()
    lab.wait_for(lambda: all(map(has_ended, family)))
    kept = {result: result.stat().st_mtime_ns for result in lab.results()}
    assert_optimal(lab.prove("--workers", "2", *QUESTION))
    assert kept == {result: result.stat().st_mtime_ns for result in kept}


def test_ctrl_c_stops_a_local_cluster_in_order(lab):
    os.mkfifo(lab.folder / "never")
    stalling = lab.stand_in(STALL) / "numball"
    proof = lab.prove("--workers", "1", "--worker-numball", stalling, *QUESTION)
    job = stalled_job(lab)
    os.killpg(proof.pid, signal.SIGINT)
    assert "Stopped" in finish(proof, 130)[1]
    lab.wait_for(lambda: has_ended(job))


def test_a_lost_scheduler_is_an_error(lab):
    os.mkfifo(lab.folder / "never")
    address = lab.scheduler()
    (scheduler,) = lab.processes
    lab.worker(address, path=lab.stand_in(STALL))
    proof = lab.prove("--scheduler", address, *QUESTION)
    stalled_job(lab)
    scheduler.kill()
    assert "the scheduler is lost" in finish(proof, 2)[1]


def test_a_wrong_worker_gets_no_job_and_a_killed_one_costs_nothing(lab):
    os.mkfifo(lab.folder / "never")
    address = lab.scheduler()
    wrong = '[ "$1" = work ] && touch asked; echo "numball 0.0.0"; exit'
    proof = lab.prove("--scheduler", address, "--out", "tree.json", *QUESTION)
    read_until(proof, "no workers yet")
    lab.worker(address, path=lab.stand_in(wrong, "wrong"))
    victim = lab.worker(address, path=lab.stand_in(STALL))
    said = read_until(proof, "is refused: it has numball 0.0.0")
    job = stalled_job(lab)
    victim.kill()
    assert "the work goes on" in said + read_until(proof, "No worker is left")

    lab.worker(address)
    read_until(proof, "the work goes on")
    assert "warning" not in assert_optimal(proof)
    assert not (lab.folder / "asked").exists()
    subprocess.run(["numball", "verify", lab.folder / "tree.json"], check=True)
    lab.wait_for(lambda: has_ended(job))

    late = lab.prove("--scheduler", address, *QUESTION)
    assert finish(late, 2)[1].startswith("error: worker tcp://127.0.0.1")


def test_a_killed_run_is_taken_over_with_no_job_done_twice(lab):
    os.mkfifo(lab.folder / "gate")
    address = lab.scheduler()
    gated = lab.stand_in(GATED)
    lab.worker(address, path=gated)
    first = lab.prove("--scheduler", address, *QUESTION)
    job = stalled_job(lab)
    lab.worker(address, path=gated)  # It must take the jobs that wait behind that one.
    lab.wait_for(lab.results)
    first.kill()
    first.wait()
    saved = len(lab.results())
    with Client(address) as client:
        # One job still runs, and the others end whether or not they are collected.
        lab.wait_for(lambda: sum(map(len, client.processing().values())) == 1)
        second = lab.prove("--scheduler", address)
        jobs = list(lab.folder.glob("proof/*.job"))
        lab.wait_for(lambda: sum(not job.with_suffix(".result").exists() for job in jobs) == 1)
        assert not has_ended(job)
        (lab.folder / "gate").write_text("\n")
        assert_optimal(second)
        assert (lab.folder / "started").read_text().count("\n") == len(lab.results())
        # No run asks again for a result that was saved just before the kill, so that may stay.
        lab.wait_for(lambda: len(client.who_has()) <= saved)


def test_orphans_make_way_and_a_signal_stops_the_jobs(lab):
    os.mkfifo(lab.folder / "never")
    address = lab.scheduler()
    lab.worker(address, path=lab.stand_in(STALL))
    killed = lab.prove("--scheduler", address, *QUESTION)
    orphan = stalled_job(lab)
    (lab.folder / "stalled").unlink()
    killed.kill()

    other = lab.prove("--scheduler", address, "--memory", "256MiB", *QUESTION, folder="other")
    job = stalled_job(lab)
    assert has_ended(orphan)
    other.terminate()
    assert "Stopped" in finish(other, 130)[1]
    lab.wait_for(lambda: has_ended(job))
    with Client(address) as client:
        lab.wait_for(lambda: not client.who_has())


def test_tls_carries_a_proof_that_no_tree_exists(lab):
    security = Security.temporary()
    (lab.folder / "cert.pem").write_text(security.tls_ca_file)
    (lab.folder / "key.pem").write_text(security.tls_client_key)
    tls = ["--tls-ca-file", "cert.pem", "--tls-cert", "cert.pem", "--tls-key", "key.pem"]
    address = lab.scheduler(*tls)
    assert address.startswith("tls://")
    lab.worker(address, *tls)
    proof = lab.prove("--scheduler", address, *tls, "--max-guesses", "5", "--jobs", "4")
    assert json.loads(finish(proof, 1)[0])["status"] == "infeasible"


@pytest.mark.parametrize(
    ("flags", "cause"),
    [
        ("--numball ./nowhere", "give its path with --numball"),
        ("--workers 0", "above 0"),
        ("--tls-cert cert.pem", "--scheduler tls://"),
        ("--workers 1 --worker-numball ./nowhere", "--worker-numball"),
        ("--workers 1 --objective avrage", "average"),
    ],
)
def test_bad_requests_are_refused(lab, flags, cause):
    assert cause in finish(lab.prove(*flags.split()), 2)[1]


def test_a_bad_output_is_refused_before_the_split(lab):
    assert "extension" in finish(lab.prove("--out", "tree.pdf", *QUESTION), 2)[1]
    assert not list(lab.folder.rglob("*.plan"))
