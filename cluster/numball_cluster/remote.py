"""What runs on a worker.

These functions travel with each task, so workers need not install this package. They may
therefore import nothing from it, and raise only exceptions of Python and Dask.
"""

import subprocess
import tempfile
import time
from collections.abc import Callable
from contextlib import suppress

from distributed import Reschedule, get_worker

# Seconds between two looks at whether a job is still wanted.
PATIENCE = 0.25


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


def work(job: bytes, program: str, expected: str, memory: str | None) -> bytes:
    """The result of one job. `Reschedule` hands the job back without using up a try."""
    worker = get_worker()
    task = worker.state.tasks[worker.get_current_task()]
    if mismatch(program, expected):
        # numball was replaced since this worker was admitted. The next check will refuse it.
        time.sleep(PATIENCE)
        raise Reschedule
    if memory is None and worker.memory_manager.memory_limit:
        # Left alone, each of a machine's jobs would take half of all that is free.
        memory = str(worker.memory_manager.memory_limit // (2 * worker.state.nthreads))
    flags = ["--threads", "1", "--heartbeat", *(["--memory", memory] if memory else [])]
    try:
        return _run([program, "work", "-", *flags], job, lambda: task.state != "cancelled")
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
    """Dask cannot stop a task that has begun, and only marks it as cancelled."""
    while is_wanted():
        with suppress(subprocess.TimeoutExpired):
            return process.communicate(timeout=PATIENCE)
    process.kill()
    # Not an error, in case a new run has asked for the job just now.
    raise Reschedule
