"""Hands a round of jobs to a cluster's workers, and saves each result as it comes."""

import asyncio
import hashlib
import sys
import time
from collections import Counter
from concurrent.futures import CancelledError
from contextlib import suppress
from pathlib import Path
from typing import NoReturn
from uuid import uuid4

import cloudpickle
from distributed import Client, Future
from tqdm import tqdm

from numball_cluster import remote
from numball_cluster.keeper import Keeper, Tasks
from numball_cluster.proof import Round, save_result
from numball_cluster.roster import Roster, say

# Dask turns to cloudpickle only for what plain pickle refuses. So this module's functions are sent
# inside lambdas, and then go as code rather than by name.
cloudpickle.register_pickle_by_value(remote)

# How often Dask runs a job again after an error. It counts the deaths of workers by itself.
RETRIES = 2
# Seconds between two looks at the jobs and the workers, and between two looks for orphans.
TICK = 0.2
ORPHANS_EVERY = 10
# Seconds to wait for a finished task's result. If its worker has just died, it must run again.
FETCH_TIMEOUT = 5


class Workers:
    """The workers of a cluster, all of which have this version of numball at the start."""

    def __init__(self, client: Client, program: str, version: str, memory: str | None) -> None:
        self.client = client
        self.roster = Roster(client, program, version)
        self.keeper = Keeper(client)
        self._settings = (program, version, memory)
        client.register_plugin(remote.Running())

    def run(self, current: Round, deadline: float) -> None:
        """Does the missing jobs, until `deadline` on the clock `time.monotonic`.

        A job that fails does not cost the others: the error is raised at the end of the round.
        """
        try:
            with _progress(current) as bar:
                failed = Batch(self, current.missing, bar).finish(deadline)
        except (CancelledError, OSError) as error:
            raise RuntimeError("the scheduler is lost; the same command goes on") from error
        finally:
            if self.client.status == "running":
                with suppress(OSError):
                    self.keeper.keep({})
        if failed:
            raise RuntimeError(f"{failed} of the jobs failed; the same command tries them again")

    def digest(self, job: Path) -> str:
        return hashlib.sha256(repr(self._settings).encode() + _read(job)).hexdigest()

    def submit(self, job: Path, preferred: list[str] | None = None) -> "Future[remote.Outcome]":
        settings = self._settings
        task: Future[remote.Outcome] = self.client.submit(
            lambda contents: remote.work(contents, *settings),
            _read(job),
            key=f"numball-work-{uuid4().hex}",
            workers=preferred or None,
            allow_other_workers=bool(preferred),
            retries=RETRIES,
        )
        return task


class Batch:
    """The jobs of a round that are under way."""

    def __init__(self, workers: Workers, jobs: list[Path], bar: "tqdm[NoReturn]") -> None:
        self._workers = workers
        self._bar = bar
        self._failures: Counter[str] = Counter()
        self._jobs = {workers.digest(job): job for job in jobs}
        self._tasks: Tasks = workers.keeper.adopt(self._jobs)
        # Their failures may be old ones of a killed run, so they are tried anew.
        self._adopted = set(self._tasks)
        for digest, job in self._jobs.items():
            if digest not in self._adopted:
                self._tasks[digest] = workers.submit(job)
        workers.keeper.keep(self._tasks)

    def finish(self, deadline: float) -> int:
        """Waits for the jobs, and tells how many fail."""
        orphans_due = time.monotonic() + ORPHANS_EVERY
        try:
            while self._tasks and time.monotonic() < deadline:
                time.sleep(TICK)
                if self._workers.client.status != "running":
                    raise ConnectionError
                undone = self._collect()
                self._workers.roster.update()
                self._resubmit(undone)
                if time.monotonic() > orphans_due:
                    self._workers.keeper.adopt(wanted=())
                    orphans_due = time.monotonic() + ORPHANS_EVERY
        except KeyboardInterrupt:
            self._collect()
            raise
        return self._failures.total()

    def _collect(self) -> list[str]:
        """Deals with the tasks that have ended, and gives those that must run again."""
        undone = []
        for digest in [digest for digest, task in self._tasks.items() if task.done()]:
            with suppress(asyncio.TimeoutError):
                if self._settle(digest):
                    del self._tasks[digest]
                else:
                    undone.append(digest)
        return undone

    def _settle(self, digest: str) -> bool:
        """Saves the job's result or tells of its failure, unless it must run again."""
        job, task = self._jobs[digest], self._tasks[digest]
        # The error may be ours or any of Dask's, as when the scheduler will not wait for a worker.
        if task.status == "error":
            if digest in self._adopted:
                return False
            error = str(task.exception())
            if error not in self._failures:
                say(f"warning: {job.name} failed: {error}")
            self._failures[error] += 1
            return True
        address, result = task.result(FETCH_TIMEOUT)
        if isinstance(result, str):
            self._workers.roster.refuse(address, result)
            return False
        self._workers.roster.admit(address)
        save_result(job, result)
        self._bar.update()
        return True

    def _resubmit(self, undone: list[str]) -> None:
        for digest in undone:
            self._adopted.discard(digest)
            self._tasks[digest] = self._workers.submit(self._jobs[digest], self._workers.roster.fit)
        if undone:
            self._workers.keeper.keep(self._tasks)


def _read(job: Path) -> bytes:
    try:
        return job.read_bytes()
    except OSError as error:
        raise RuntimeError(f"cannot read {job}: {error.strerror}") from error


def _progress(current: Round) -> "tqdm[NoReturn]":
    figures = {"best": current.value, "bound": current.bound}
    return tqdm(
        desc=f"round {current.number}",
        total=current.jobs,
        initial=current.jobs - len(current.missing),
        unit="job",
        postfix={name: str(figure) for name, figure in figures.items() if figure is not None},
        # A log file needs fewer updates than a terminal.
        mininterval=0.2 if sys.stderr.isatty() else 10,
        miniters=1,
    )
