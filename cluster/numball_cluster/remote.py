"""What runs on a worker.

This module travels as code, so workers need not install this package. It may therefore import
nothing from it, and raise only exceptions of Python and Dask.
"""

import subprocess
import tempfile
import time
from collections.abc import Callable
from contextlib import suppress
from typing import cast

from dask.typing import Key
from distributed import Reschedule, WorkerPlugin, get_worker

# Seconds between two looks at whether a job is still wanted.
PATIENCE = 0.25
# Seconds for which a worker with another numball holds a job, so that it does not drain the queue.
PAUSE = 2

# A worker's address, and either the job's result or why that worker cannot do jobs.
Outcome = tuple[str, bytes | str]


class Running(WorkerPlugin):
    """The tasks that run and are still wanted. Dask cannot stop one, and only marks it."""

    name = "numball-running"
    idempotent = True

    def __init__(self) -> None:
        self.keys: set[Key] = set()

    def transition(self, key: Key, start: str, finish: str, **details: object) -> None:
        if finish == "executing":
            self.keys.add(key)
        else:
            self.keys.discard(key)


def version(program: str) -> str:
    """What `program` calls itself, such as `numball 0.1.0`."""
    return _run([program, "--version"], b"").decode(errors="replace").strip()


def mismatch(program: str, expected: str) -> str | None:
    """Why this machine cannot do the jobs, if it cannot."""
    try:
        found = version(program)
    except RuntimeError as error:
        return f"{error}; install {expected} there, or give its path with --worker-numball"
    return None if found == expected else f"it has {found}, and needs {expected}"


def work(job: bytes, program: str, expected: str, memory: str | None) -> Outcome:
    """Does one job. numball is checked each time, since it may be replaced under a worker."""
    worker = get_worker()
    if fault := mismatch(program, expected):
        time.sleep(PAUSE)
        return worker.address, fault
    if memory is None and worker.memory_manager.memory_limit:
        # Left alone, each of a machine's jobs would take half of all that is free.
        memory = str(worker.memory_manager.memory_limit // (2 * worker.state.nthreads))
    flags = ["--threads", "1", "--heartbeat", *(["--memory", memory] if memory else [])]
    key, running = worker.get_current_task(), cast(Running, worker.plugins[Running.name]).keys
    try:
        return worker.address, _run([program, "work", "-", *flags], job, lambda: key in running)
    except RuntimeError as error:
        raise RuntimeError(f"worker {worker.address}: {error}") from None


def _run(command: list[str], stdin: bytes, is_wanted: Callable[[], bool] = lambda: True) -> bytes:
    try:
        # From a file, as `communicate` sends no more input after its first timeout.
        with tempfile.TemporaryFile() as file:
            file.write(stdin)
            file.seek(0)
            pipe = subprocess.PIPE
            process = subprocess.Popen(command, stdin=file, stdout=pipe, stderr=pipe)
    except OSError as error:
        raise RuntimeError(f"cannot run {command[0]}: {error.strerror}") from None
    with process:
        stdout, stderr = _outputs(process, is_wanted)
    if process.returncode != 0:
        said = stderr.decode(errors="replace").strip().removeprefix("error: ")
        raise RuntimeError(said or f"{command[0]} ended with code {process.returncode}")
    return stdout


def _outputs(
    process: "subprocess.Popen[bytes]", is_wanted: Callable[[], bool]
) -> tuple[bytes, bytes]:
    while is_wanted():
        with suppress(subprocess.TimeoutExpired):
            return process.communicate(timeout=PATIENCE)
    process.kill()
    # Not an error, in case the job is wanted again just now.
    raise Reschedule
