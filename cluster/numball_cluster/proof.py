"""The folder of a proof, on this machine. All its logic is in `numball split` and `merge`."""

import errno
import json
import math
import os
import secrets
import subprocess
import sys
import time
from dataclasses import dataclass
from pathlib import Path

NO_ANSWER_IN_TIME = 3
# Seconds that a merge gets even when the time is up, to save and print the best tree so far.
GRACE = 2
# `split` spends all the time that it is given, so it gets a quarter, and at most these seconds.
LONGEST_SPLIT = 10


class Ended(Exception):
    """numball has said why the proof cannot go on."""

    def __init__(self, code: int) -> None:
        super().__init__(code)
        self.code = code


@dataclass(frozen=True)
class Round:
    """Where an unfinished proof stands."""

    number: int
    jobs: int
    missing: list[Path]
    value: int | None
    bound: int | None


@dataclass(frozen=True)
class Proof:
    program: str
    folder: Path
    outputs: list[str]
    # The flags for every numball process on this machine.
    resources: list[str]
    # When the time is up, on the clock `time.monotonic`. Infinite if there is no limit.
    deadline: float

    def time_left(self) -> float:
        return max(self.deadline - time.monotonic(), 0)

    def is_begun(self) -> bool:
        return any(self.folder.glob("*.plan"))

    def check_outputs(self) -> None:
        """Has numball check the paths, on a question with no tree, so that nothing is written."""
        if self.outputs:
            self.folder.mkdir(parents=True, exist_ok=True)  # They may lie in it.
            impossible = ["--length=1", "--alphabet=12", "--max-guesses=1"]
            command = [self.program, "solve", *impossible, *self._out_flags()]
            done = subprocess.run(command, capture_output=True, check=False)
            if done.returncode != 1:
                sys.stderr.buffer.write(done.stderr)
                raise Ended(done.returncode)

    def split(self, jobs: int, question: list[str]) -> None:
        """Begins the proof. A folder that holds it already is left as it is."""
        limit = self._limit(min(self.time_left() / 4, LONGEST_SPLIT))
        flags = [f"--dir={self.folder}", f"--jobs={jobs}", *limit]
        self._run(["split", *flags, *question], accept={0})

    def next_round(self) -> Round | None:
        """Joins the results, and gives the jobs to do, unless the proof or the time is over."""
        if not self.time_left():
            return None
        # 1 is `infeasible`, which comes with a summary.
        done = self._run([*self._merge(), "--json"], accept={0, 1, NO_ANSWER_IN_TIME})
        if done.returncode == NO_ANSWER_IN_TIME:
            return None
        summary = json.loads(done.stdout)
        if not (missing := [self.folder / name for name in summary["missing"]]):
            return None
        return Round(summary["round"], summary["jobs"], missing, summary["value"], summary["bound"])

    def report(self, as_json: bool) -> int:
        """Prints the result as `numball merge` does, and gives its exit code."""
        flags = ["--json"] if as_json else []
        return self._run([*self._merge(), *flags], accept={0}, stdout=None).returncode

    def _merge(self) -> list[str]:
        limit = self._limit(max(self.time_left(), GRACE))
        return ["merge", str(self.folder.absolute()), *self._out_flags(), *limit]

    def _limit(self, seconds: float) -> list[str]:
        return [] if math.isinf(self.deadline) else [f"--time-limit={seconds:.3f}"]

    def _out_flags(self) -> list[str]:
        return [f"--out={out}" for out in self.outputs]

    def _run(
        self, arguments: list[str], accept: set[int], stdout: int | None = subprocess.PIPE
    ) -> subprocess.CompletedProcess[bytes]:
        command = [self.program, *arguments, *self.resources]
        done = subprocess.run(command, stdout=stdout, check=False)
        if done.returncode < 0:
            raise RuntimeError(f"numball {arguments[0]} was killed by signal {-done.returncode}")
        if done.returncode not in accept:
            raise Ended(done.returncode)
        return done


def save_result(job: Path, result: bytes) -> None:
    """Writes the result beside its job, whole or not at all."""
    # numball clears away old drafts with such a name.
    draft = job.with_name(f".numball-{secrets.token_hex(3)}.draft")
    try:
        draft.write_bytes(result)
        _sync(draft)
        draft.replace(job.with_suffix(".result"))
        _sync(job.parent)
    except OSError as error:
        raise RuntimeError(f"cannot save the result of {job}: {error.strerror}") from error
    finally:
        draft.unlink(missing_ok=True)


def _sync(path: Path) -> None:
    """Makes a file or a folder outlast a power cut, where the file system can."""
    try:
        descriptor = os.open(path, os.O_RDONLY if path.is_dir() else os.O_WRONLY)
        try:
            os.fsync(descriptor)
        finally:
            os.close(descriptor)
    except OSError as error:
        if error.errno not in {errno.EACCES, errno.EINVAL, errno.ENOTSUP, errno.EPERM}:
            raise
