"""What runs on the scheduler: it keeps the jobs of a killed run, and gives jobs to fit workers.

Dask drops a client's tasks when the client goes. So each run has a keeper: a client in name only,
which wants the same jobs and outlives a kill. The jobs of a keeper whose run is gone are orphans.

Like `remote`, this travels as code, and may import nothing from this package.
"""

from collections.abc import Callable, Collection
from types import MethodType

from distributed import Scheduler
from distributed.scheduler import TaskState

# What the key of each job begins with.
JOB = "numball-work"
KEEPER = "numball-keeper-"
# An address that no worker has. To Dask, an empty list of workers means any worker.
NOBODY = "tcp://127.0.0.1:0"


def install(scheduler: Scheduler) -> None:
    """Makes the functions below requests, as `run_on_scheduler` would log each call."""
    scheduler.handlers["numball_tend"] = MethodType(tend, scheduler)
    scheduler.handlers["numball_dismiss"] = MethodType(dismiss, scheduler)


def tend(scheduler: Scheduler, client: str, expected: int, fit: Collection[str]) -> list[str]:
    """Keeps the jobs of `client`, lets them run on the `fit` workers, and lists all workers.

    Until all its `expected` jobs have arrived, any orphan may yet turn out to be one of them.
    """
    if client in scheduler.clients:
        jobs = _jobs(scheduler, client)
        keeper = KEEPER + client
        kept = _jobs(scheduler, keeper)
        if new := jobs - kept:
            scheduler.client_desires_keys([job.key for job in new], keeper)
        _release(scheduler, keeper, kept - jobs)
        # A failure is dropped, so that it is tried anew. A result is in nobody's way.
        arrived = len(jobs) >= expected
        _drop_orphans(
            scheduler,
            lambda job: job in jobs or job.state == "erred" or (arrived and job.state != "memory"),
        )
        _confine(scheduler, jobs, fit)
    return list(scheduler.workers)


def dismiss(scheduler: Scheduler, client: str) -> None:
    """Lets the jobs of `client` end with it, even those that it has only just taken over."""
    _drop_orphans(scheduler, lambda job: job.state != "memory")
    _release(scheduler, KEEPER + client, _jobs(scheduler, KEEPER + client))


def _drop_orphans(scheduler: Scheduler, is_due: Callable[[TaskState], bool]) -> None:
    """One that a live run has asked for goes on, as that run's job."""
    for keeper in list(scheduler.clients):
        if keeper.startswith(KEEPER) and keeper.removeprefix(KEEPER) not in scheduler.clients:
            _release(scheduler, keeper, set(filter(is_due, _jobs(scheduler, keeper))))


def _confine(scheduler: Scheduler, jobs: set[TaskState], fit: Collection[str]) -> None:
    allowed = {NOBODY, *fit}
    for job in jobs:
        job.worker_restrictions = allowed
    if any(worker.address in allowed for worker in scheduler.running):
        # By itself, Dask looks at these again only when a worker joins.
        waiting = [job for job in jobs if job.state == "no-worker"]
        waiting.sort(key=lambda job: job.priority or (), reverse=True)
        scheduler.transitions({job.key: "processing" for job in waiting}, "numball-confine")


def _jobs(scheduler: Scheduler, client: str) -> set[TaskState]:
    state = scheduler.clients.get(client)
    return {task for task in state.wants_what if task.group.name == JOB} if state else set()


def _release(scheduler: Scheduler, keeper: str, jobs: set[TaskState]) -> None:
    if jobs:
        scheduler.client_releases_keys([job.key for job in jobs], keeper)
    if keeper in scheduler.clients and not scheduler.clients[keeper].wants_what:
        scheduler.remove_client(keeper)
