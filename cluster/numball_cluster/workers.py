"""The Dask side: reaches a cluster, and hands its workers a round of jobs."""

import hashlib
import logging
import time
from collections.abc import Iterator
from concurrent.futures import CancelledError
from contextlib import contextmanager, suppress
from pathlib import Path
from typing import Any

import cloudpickle
from distributed import Client, Future, LocalCluster, Security

from numball_cluster import keeper, remote
from numball_cluster.batch import Batch, progress
from numball_cluster.proof import Round
from numball_cluster.roster import Roster

# Dask turns to cloudpickle only for what plain pickle refuses. So the functions of these modules
# are sent inside lambdas, and then go as code rather than by name.
cloudpickle.register_pickle_by_value(keeper)
cloudpickle.register_pickle_by_value(remote)

LOOPBACK = "127.0.0.1"
# How often Dask runs a job again after an error. It counts the deaths of workers by itself.
RETRIES = 2
# Seconds between two looks at the jobs and the workers.
TICK = 0.2
# Ctrl-C reaches the local workers too. They leave it to the client, which closes them in order.
IGNORE_CTRL_C = "import signal\nsignal.signal(signal.SIGINT, signal.SIG_IGN)\n"


@contextmanager
def local(workers: int) -> Iterator[Client]:
    """A cluster on this machine, which no other machine can reach."""
    with (
        LocalCluster(
            n_workers=workers,
            threads_per_worker=1,
            host=LOOPBACK,
            # Dask serves HTTP on these two even without a dashboard.
            dashboard_address=f"{LOOPBACK}:0",
            worker_dashboard_address=f"{LOOPBACK}:0",
            scheduler_kwargs={"dashboard": False},
            preload=[IGNORE_CTRL_C],
            silence_logs=logging.ERROR,
        ) as cluster,
        Client(cluster) as client,
    ):
        yield client


def connect(address: str, security: Security | None) -> Client:
    """The cluster of the scheduler at `address`."""
    # A lost connection is told in one line, without the traceback that Dask would log.
    logging.getLogger("distributed.client").setLevel(logging.CRITICAL)
    try:
        return Client(address, security=security)
    except (OSError, RuntimeError, TypeError, ValueError) as error:
        hint = "; see --tls-ca-file, --tls-cert and --tls-key" if "tls://" in address else ""
        raise RuntimeError(f"cannot use the scheduler at {address}: {error}{hint}") from error


class Workers:
    """The workers of a cluster, all of which have this version of numball at the start."""

    def __init__(self, client: Client, program: str, version: str, memory: str | None) -> None:
        self._client = client
        self._settings = (program, version, memory)
        self._roster = Roster(client, program, version)
        self._roster.check()
        client.run_on_scheduler(lambda dask_scheduler: keeper.install(dask_scheduler))

    def run(self, current: Round) -> None:
        """Does the missing jobs, and saves each result as it comes.

        A job that fails does not cost the others: the error is raised at the end of the round.
        """
        try:
            self._tend(len(current.missing))  # Clears a killed run's failures before we ask.
            jobs = {self._submit(job): job for job in current.missing}
            with progress(current) as bar:
                failed = self._await(Batch(jobs, bar))
        except (CancelledError, OSError) as error:
            raise RuntimeError("the scheduler is lost; the same command goes on") from error
        finally:
            with suppress(OSError):
                self._ask("numball_dismiss")
        if failed:
            raise RuntimeError(f"{failed} of the jobs failed; the same command tries them again")

    def _await(self, batch: Batch) -> int:
        """How many of the jobs fail."""
        try:
            while batch.jobs:
                time.sleep(TICK)
                # In this order, the keeper sees each job before we let go of it.
                ended = batch.ended()
                self._tend(len(batch.jobs))
                batch.collect(ended)
        except KeyboardInterrupt:
            batch.collect(batch.ended())
            raise
        return batch.failures.total()

    def _submit(self, job: Path) -> "Future[bytes]":
        settings = self._settings
        try:
            contents = job.read_bytes()
        except OSError as error:
            raise RuntimeError(f"cannot read {job}: {error.strerror}") from error
        future: Future[bytes] = self._client.submit(
            lambda contents: remote.work(contents, *settings),
            contents,
            # The same work has the same key, so a resumed run finds it on the scheduler.
            key=(keeper.JOB, hashlib.sha256(repr(settings).encode() + contents).hexdigest()),
            workers=[keeper.NOBODY],  # Until `keeper.tend` names them.
            retries=RETRIES,
        )
        return future

    def _tend(self, jobs: int) -> None:
        self._roster.update(self._ask("numball_tend", expected=jobs, fit=self._roster.fit()))

    def _ask(self, request: str, **arguments: object) -> Any:
        client = self._client
        if client.status != "running":
            raise ConnectionError
        return client.sync(getattr(client.scheduler, request), client=client.id, **arguments)
