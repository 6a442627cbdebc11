"""What runs on a worker.

These functions travel with each task, so workers need not install this package. They may
therefore import nothing from it, and raise only built-in exceptions.
"""

import subprocess

from distributed import get_worker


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
    """The result of one job. The version is checked each time, as workers come and go."""
    worker = get_worker()
    if reason := mismatch(program, expected):
        raise RuntimeError(f"worker {worker.address}: {reason}")
    if memory is None and worker.memory_manager.memory_limit:
        # Left alone, each of a machine's jobs would take half of all that is free.
        memory = str(worker.memory_manager.memory_limit // (2 * worker.state.nthreads))
    flags = ["--threads", "1", "--heartbeat", *(["--memory", memory] if memory else [])]
    try:
        return _run([program, "work", "-", *flags], job)
    except RuntimeError as error:
        raise RuntimeError(f"worker {worker.address}: {error}") from None


def _run(command: list[str], stdin: bytes) -> bytes:
    try:
        done = subprocess.run(command, input=stdin, capture_output=True, check=False)
    except OSError as error:
        raise RuntimeError(f"cannot run {command[0]}: {error.strerror}") from None
    if done.returncode != 0:
        said = done.stderr.decode(errors="replace").strip().removeprefix("error: ")
        raise RuntimeError(said or f"{command[0]} ended with code {done.returncode}")
    return done.stdout
