"""Which workers have the right numball, as workers come and go."""

import asyncio
import sys
import time
from collections.abc import Callable, Collection

from distributed import Client, Future, KilledWorker
from tqdm import tqdm

from numball_cluster import remote
from numball_cluster.batch import FETCH_TIMEOUT

# Seconds for which a check holds, since numball may be replaced under a running worker.
CHECK_EVERY = 10


class Roster:
    def __init__(self, client: Client, program: str, version: str) -> None:
        self._client = client
        self._mismatch: Callable[[], str | None] = lambda: remote.mismatch(program, version)
        # For each worker that has been checked, why it is refused, if it is.
        self._faults: dict[str, str | None] = {}
        self._checks: dict[str, Future[str | None]] = {}
        self._checked_at = time.monotonic()
        self._waiting = False

    def check(self) -> None:
        """Refuses a cluster in which a worker lacks this version of numball."""
        self._faults = self._client.run(self._mismatch)
        if faults := [f"worker {address}: {why}" for address, why in self._faults.items() if why]:
            raise RuntimeError("\n".join(faults))
        if not self._faults:
            self._waiting = True
            _say("The cluster has no workers yet: the jobs will wait for one.")

    def fit(self) -> list[str]:
        """The addresses of the workers that may have jobs."""
        return [address for address, fault in self._faults.items() if fault is None]

    def update(self, present: Collection[str]) -> None:
        """Takes note of the workers that are there now, and says when work halts or goes on."""
        for address in self._faults.keys() - present:
            del self._faults[address]
        for address in self._checks.keys() - present:
            self._checks.pop(address).release()
        self._read_checks()
        self._start_checks(present)

        waiting = not self.fit()
        if waiting and not self._waiting:
            _say("No worker is left: the jobs will wait for one.")
        if self._waiting and not waiting:
            _say("A worker has joined: the work goes on.")
        self._waiting = waiting

    def _start_checks(self, present: Collection[str]) -> None:
        """They are tasks, because `Client.run` would wait for a worker that has just died."""
        due = set(present)
        if time.monotonic() < self._checked_at + CHECK_EVERY:
            due -= self._faults.keys()
        else:
            self._checked_at = time.monotonic()
        for address in due - self._checks.keys():
            self._checks[address] = self._client.submit(
                self._mismatch, workers=[address], priority=1, pure=False
            )

    def _read_checks(self) -> None:
        for address, check in list(self._checks.items()):
            if not check.done():
                continue
            del self._checks[address]
            try:
                fault = check.result(FETCH_TIMEOUT)
            except (asyncio.TimeoutError, KilledWorker):
                continue  # If the worker is still there, it is checked anew.
            finally:
                check.release()
            if fault and fault != self._faults.get(address):
                _say(f"warning: worker {address} is refused: {fault}")
            self._faults[address] = fault


def _say(message: str) -> None:
    tqdm.write(message, file=sys.stderr)
