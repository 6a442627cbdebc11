"""The loops that run jobs: the manual's, and `slurm.sh` against the mock `sbatch`."""

import json
import os
import subprocess
from pathlib import Path

import pytest

HERE = Path(__file__).resolve().parent
MANUAL = HERE.parents[1] / "docs" / "long-proofs.md"
PROOF = "Ann's proof"
GAME = ["--length", "3", "--alphabet", "1-6", "--repeats", "all", "--objective", "average"]


def split(folder, *question):
    subprocess.run(["numball", "split", "--dir", PROOF, *question], cwd=folder, check=True)


def run_recipe(folder, path=HERE, **settings):
    script = ["sh", HERE.parent / "slurm.sh", PROOF, "--out", "tree.json"]
    search = os.pathsep.join([str(path), str(HERE), os.environ["PATH"]])
    environment = {**os.environ, **settings, "PATH": search}
    options = {"capture_output": True, "text": True, "timeout": 600}
    return subprocess.run(script, cwd=folder, env=environment, check=False, **options)


def test_the_loop_of_the_manual_takes_any_path(tmp_path):
    loop = MANUAL.read_text().split("\n## Jobs\n")[1].split("```")[1].removeprefix("sh")
    script = loop.replace(" proof ", f' "{PROOF}" ').replace("--rules mastermind", "--alphabet 1-7")
    subprocess.run(["sh", "-ec", script], cwd=tmp_path, check=True, timeout=600)
    assert list(tmp_path.glob(f"{PROOF}/*.result"))
    assert json.loads((tmp_path / "tree.json").read_text())["summary"]["status"] == "optimal"


def test_a_proof_outgrows_the_limits_survives_stopped_tasks_and_leaves_one_log(tmp_path):
    split(tmp_path, *GAME, "--jobs", "8")
    done = run_recipe(tmp_path, TASKS="3", MAX_ARRAY_SIZE="4", MAX_JOB_COUNT="3", STOP_EVERY="3")
    assert done.returncode == 0, done.stderr
    assert len(list(tmp_path.glob(f"{PROOF}/*.result"))) > 3
    merged = json.loads(subprocess.check_output(["numball", "merge", tmp_path / PROOF, "--json"]))
    alone = json.loads(subprocess.check_output(["numball", "solve", "--json", *GAME]))
    assert (merged["status"], merged["total"]) == ("optimal", alone["total"])
    assert {file.name for file in tmp_path.iterdir()} == {PROOF, "slurm.log", "tree.json"}
    assert {file.suffix for file in tmp_path.glob(f"{PROOF}/*")} == {".plan", ".job", ".result"}


def test_thousands_of_jobs_fit_the_default_limits(lab):
    many = lab.stand_in("seq 20000; exit")
    done = run_recipe(lab.folder, many, STOP_EVERY="1")
    assert "Submitted batch job with tasks 1-1000" in done.stdout


@pytest.mark.parametrize(
    ("settings", "cause"),
    [
        ({"MAX_ARRAY_SIZE": "1"}, "Invalid job array"),
        ({"MAX_JOB_COUNT": "0"}, "too many jobs"),
        ({"STOP_EVERY": "1"}, "no job gave a result"),
    ],
)
def test_an_array_without_a_result_is_a_failure(tmp_path, settings, cause):
    split(tmp_path, *GAME, "--jobs", "8")
    done = run_recipe(tmp_path, **settings)
    assert done.returncode == 2
    assert cause in done.stderr
    assert not list(tmp_path.glob("todo*"))


def test_a_failed_merge_is_a_failure(tmp_path):
    done = run_recipe(tmp_path)
    assert done.returncode == 2
    assert "proof" in done.stderr
