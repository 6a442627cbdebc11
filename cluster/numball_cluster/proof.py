"""The folder of a proof, on this machine. All its logic is in `numball split` and `merge`."""

import errno
import json
import os
import subprocess
from dataclasses import dataclass
from pathlib import Path


class Ended(Exception):
    """numball has said why the proof cannot go on."""

    def __init__(self, code: int) -> None:
        super().__init__(code)
        self.code = code


@dataclass(frozen=True)
class Round:
    """Where a proof stands. It is over when no job is missing."""

    number: int
    jobs: int
    missing: list[Path]
    value: int | None
    bound: int | None


@dataclass(frozen=True)
class Proof:
    program: str
    folder: Path
    memory: str | None
    outputs: list[str]

    def is_begun(self) -> bool:
        return any(self.folder.glob("*.plan"))

    def check_outputs(self) -> None:
        """Has numball check the paths, on a question with no tree, so that nothing is written."""
        if self.outputs:
            self.folder.mkdir(parents=True, exist_ok=True)  # They may lie in it.
            impossible = ["--length=1", "--alphabet=12", "--max-guesses=1"]
            self._run(["solve", *impossible, *self._out_flags()], accept={1})

    def split(self, jobs: int, question: list[str]) -> None:
        """Begins the proof. A folder that holds it already is left as it is."""
        self._run(["split", f"--dir={self.folder}", f"--jobs={jobs}", *question], accept={0})

    def merge(self) -> Round:
        """Joins the results, which begins the next round once all are there."""
        # 1 is `infeasible`, which comes with a summary.
        done = self._run([*self._merge(), "--json"], accept={0, 1})
        summary = json.loads(done.stdout)
        missing = [self.folder / name for name in summary["missing"]]
        return Round(summary["round"], summary["jobs"], missing, summary["value"], summary["bound"])

    def report(self, as_json: bool) -> int:
        """Prints the result as `numball merge` does, and gives its exit code."""
        flags = ["--json"] if as_json else []
        return self._run([*self._merge(), *flags], accept={0}, stdout=None).returncode

    def _merge(self) -> list[str]:
        return ["merge", str(self.folder.absolute()), *self._out_flags()]

    def _out_flags(self) -> list[str]:
        return [f"--out={out}" for out in self.outputs]

    def _run(
        self, arguments: list[str], accept: set[int], stdout: int | None = subprocess.PIPE
    ) -> subprocess.CompletedProcess[bytes]:
        memory = ["--memory", self.memory] if self.memory else []
        done = subprocess.run([self.program, *arguments, *memory], stdout=stdout, check=False)
        if done.returncode < 0:
            raise RuntimeError(f"numball {arguments[0]} was killed by signal {-done.returncode}")
        if done.returncode not in accept:
            raise Ended(done.returncode)
        return done


def save_result(job: Path, result: bytes) -> None:
    """Writes the result beside its job, whole or not at all."""
    # `numball merge` clears away old drafts with this prefix.
    draft = job.with_name(f".numball-{os.getpid()}")
    try:
        with draft.open("wb") as file:
            file.write(result)
            file.flush()
            os.fsync(file.fileno())
        draft.replace(job.with_suffix(".result"))
        _sync_folder(job.parent)
    except OSError as error:
        raise RuntimeError(f"cannot save the result of {job}: {error.strerror}") from error
    finally:
        draft.unlink(missing_ok=True)


def _sync_folder(folder: Path) -> None:
    """Makes a new name outlast a power cut, where the system can sync a folder."""
    try:
        descriptor = os.open(folder, os.O_RDONLY)
        try:
            os.fsync(descriptor)
        finally:
            os.close(descriptor)
    except OSError as error:
        if error.errno not in {errno.EACCES, errno.EINVAL, errno.ENOTSUP, errno.EPERM}:
            raise
