"""Reaches a Dask cluster: a new one on this machine, or one that is running."""

import logging
from collections.abc import Iterator
from contextlib import contextmanager

import dask.config
from distributed import Client, LocalCluster, Security

LOOPBACK = "127.0.0.1"
# Dask serves HTTP even without a dashboard, and to anybody. So it is given no pages.
NO_PAGES: dict[str, list[str]] = {
    "distributed.scheduler.http.routes": [],
    "distributed.worker.http.routes": [],
}
# Ctrl-C reaches the local workers too. They leave it to the client, which closes them in order.
IGNORE_CTRL_C = "import signal\nsignal.signal(signal.SIGINT, signal.SIG_IGN)\n"
# A worker logs a traceback if its closing cuts a heartbeat off. The client tells of failed jobs.
QUIET = "import logging\nlogging.getLogger('distributed.worker').setLevel(logging.CRITICAL)\n"


@contextmanager
def local(workers: int) -> Iterator[Client]:
    """A cluster that no other machine can reach, and no other user: its key is made for this run."""
    with (
        dask.config.set(NO_PAGES),
        LocalCluster(
            n_workers=workers,
            threads_per_worker=1,
            host=LOOPBACK,
            security=True,
            dashboard_address=f"{LOOPBACK}:0",
            worker_dashboard_address=f"{LOOPBACK}:0",
            scheduler_kwargs={"dashboard": False},
            preload=[IGNORE_CTRL_C, QUIET],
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
