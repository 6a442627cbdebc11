"""The Dask side: reaches a cluster, checks its workers and hands them a round of jobs."""

import logging
import sys
from collections import Counter
from collections.abc import Iterator
from concurrent.futures import CancelledError
from contextlib import contextmanager
from dataclasses import dataclass
from pathlib import Path
from typing import NoReturn

import cloudpickle
from distributed import Client, Future, KilledWorker, LocalCluster, Security, as_completed
from tqdm import tqdm

from numball_cluster import remote
from numball_cluster.proof import Round, save_result

# Dask turns to cloudpickle only for what plain pickle refuses. So the functions of `remote` are
# sent inside lambdas, and then go as code rather than by name.
cloudpickle.register_pickle_by_value(remote)

LOOPBACK = "127.0.0.1"
# How often Dask runs a job again after an error. It counts the deaths of workers by itself.
RETRIES = 2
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


@dataclass(frozen=True)
class Workers:
    client: Client
    program: str
    version: str
    memory: str | None

    def check(self) -> None:
        """Refuses a cluster in which a worker lacks this version of numball."""
        program, version = self.program, self.version
        reasons = self.client.run(lambda: remote.mismatch(program, version))
        if faults := [f"worker {address}: {why}" for address, why in reasons.items() if why]:
            raise RuntimeError("\n".join(faults))
        if not reasons:
            print("The cluster has no workers yet: the jobs will wait for one.", file=sys.stderr)

    def run(self, current: Round) -> None:
        """Does the missing jobs, and saves each result as it comes.

        A job that fails does not cost the others: the error is raised at the end of the round.
        """
        jobs = {self._submit(job): job for job in current.missing}
        failures: Counter[str] = Counter()
        with _progress(current) as bar:
            for future in as_completed(jobs):
                job = jobs.pop(future)
                try:
                    result = future.result()
                except (CancelledError, OSError) as error:
                    raise RuntimeError("the scheduler is lost; the same command goes on") from error
                except (RuntimeError, KilledWorker) as error:
                    if str(error) not in failures:
                        bar.write(f"warning: {job.name} failed: {error}", file=sys.stderr)
                    failures[str(error)] += 1
                else:
                    save_result(job, result)
                    bar.update()
                future.release()
        if failed := failures.total():
            raise RuntimeError(f"{failed} of the jobs failed; the same command tries them again")

    def _submit(self, job: Path) -> "Future[bytes]":
        settings = (self.program, self.version, self.memory)
        future: Future[bytes] = self.client.submit(
            lambda contents: remote.work(contents, *settings),
            job.read_bytes(),
            # With the client in the key, two proofs can share a scheduler.
            key=("numball-work", self.client.id, job.stem),
            retries=RETRIES,
        )
        return future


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
