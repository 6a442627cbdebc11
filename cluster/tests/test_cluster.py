"""`numball-cluster` against real schedulers and workers."""

import errno
import json
import os
import signal
import socket
import ssl
import subprocess
from contextlib import suppress

import psutil
import pytest
from distributed import Client, Security

from numball_cluster import connection
from numball_cluster.proof import save_result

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


def answer_without_a_key(address, tls):
    """What one of the cluster's ports says to a caller who has no certificate."""
    context = ssl.SSLContext(ssl.PROTOCOL_TLS_CLIENT)
    context.check_hostname, context.verify_mode = False, ssl.CERT_NONE
    with (
        suppress(ssl.SSLError, ConnectionError),
        socket.create_connection(address, timeout=60) as plain,
        context.wrap_socket(plain) if tls else plain as line,
    ):
        line.sendall(b"GET /health HTTP/1.0\r\n\r\n")
        return line.recv(12)
    return b""


def test_a_local_cluster_admits_nobody_else_and_resumes_after_a_kill(lab):
    os.mkfifo(lab.folder / "never")
    once = lab.stand_in(f'[ "$1" = work ] && mkdir once 2> /dev/null && {STALL}')
    first = lab.prove("--workers", "2", "--worker-numball", once / "numball", *QUESTION)
    stalled_job(lab)
    lab.wait_for(lab.results)
    client = psutil.Process(first.pid)
    family = [client, *client.children(recursive=True)]
    members = {process.pid for process in family}
    listeners = [each for each in psutil.net_connections() if each.status == psutil.CONN_LISTEN]
    ours = [each.laddr for each in listeners if each.pid in members]
    assert {address.ip for address in ours} == {"127.0.0.1"}
    # A port that takes tasks would answer with Dask's greeting.
    for address in ours:
        plain = answer_without_a_key(address, tls=False)
        assert plain == b"HTTP/1.1 404" or not (plain or answer_without_a_key(address, tls=True))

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


def test_a_local_worker_keeps_quiet_about_a_heartbeat_that_the_shutdown_cuts_off(capfd):
    async def cut_off(dask_worker):
        async def closing(**_):
            raise OSError("ConnectionPool closing.")

        dask_worker.scheduler.heartbeat_worker = closing
        await dask_worker.heartbeat()

    with connection.local(1) as client:
        client.run(cut_off)
    assert "Traceback" not in capfd.readouterr().err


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
        lab.wait_for(lambda: not client.who_has())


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


def test_the_time_limit_ends_the_jobs_too(lab):
    os.mkfifo(lab.folder / "never")
    address = lab.scheduler()
    lab.worker(address, path=lab.stand_in(STALL))
    subprocess.run(["numball", "split", "--dir", lab.folder / "proof", *QUESTION], check=True)
    proof = lab.prove("--scheduler", address, "--time-limit", "2")
    stdout, _ = proof.communicate(timeout=600)
    # On a busy machine, even the last merge may run out of time.
    assert (proof.returncode, json.loads(stdout)["status"]) in {(0, "bounded"), (3, "unknown")}
    with Client(address) as client:
        lab.wait_for(lambda: not any(client.processing().values()))


def test_a_scheduler_that_will_not_wait_for_workers_is_an_error(lab, monkeypatch):
    monkeypatch.setenv("DASK_DISTRIBUTED__SCHEDULER__NO_WORKERS_TIMEOUT", "100ms")
    proof = lab.prove("--scheduler", lab.scheduler(), *QUESTION)
    assert "of the jobs failed" in finish(proof, 2)[1]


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
        ("--time-limit soon", "seconds"),
        ("--tls-cert cert.pem", "--scheduler tls://"),
        ("--workers 1 --worker-numball ./nowhere", "--worker-numball"),
        ("--workers 1 --objective avrage", "average"),
    ],
)
def test_bad_requests_are_refused(lab, flags, cause):
    assert cause in finish(lab.prove("--length", "2", *flags.split()), 2)[1]


@pytest.mark.parametrize("flags", ["", "--time-limit 60 --threads 1 --jobs 5"])
def test_a_mistyped_folder_begins_no_proof(lab, flags):
    (lab.folder / "tree.json").write_text("an earlier result")
    proof = lab.prove("--out", "tree.json", *flags.split(), folder="porof")
    assert "no proof in porof" in finish(proof, 2)[1]
    assert [file.name for file in lab.folder.iterdir()] == ["tree.json"]
    assert (lab.folder / "tree.json").read_text() == "an earlier result"


@pytest.mark.parametrize("question", ["--secrets codes.txt", "--rules game.toml"])
def test_an_input_is_not_overwritten(lab, question):
    (lab.folder / "codes.txt").write_text("abc\nabd\ncba\n")
    (lab.folder / "game.toml").write_text('secrets = "codes.txt"')
    proof = lab.prove("--workers", "1", "--out", "codes.txt", *question.split())
    assert "codes.txt" in finish(proof, 2)[1]
    assert (lab.folder / "codes.txt").read_text() == "abc\nabd\ncba\n"


def test_a_result_is_saved_where_nothing_can_be_synced(tmp_path, monkeypatch):
    def refuse(descriptor):
        raise OSError(errno.ENOTSUP, "Operation not supported")

    monkeypatch.setattr(os, "fsync", refuse)
    save_result(tmp_path / "a.job", b"bounds")
    assert {file.name: file.read_bytes() for file in tmp_path.iterdir()} == {"a.result": b"bounds"}


def test_a_bad_output_is_refused_before_the_split(lab):
    assert "extension" in finish(lab.prove("--out", "tree.pdf", *QUESTION), 2)[1]
    assert not list(lab.folder.rglob("*.plan"))
