"""Which workers have the right numball, as workers come and go."""

import sys

from distributed import Client
from tqdm import tqdm

from numball_cluster import remote


class Roster:
    def __init__(self, client: Client, program: str, version: str) -> None:
        """Refuses a cluster in which a worker lacks this version of numball."""
        found = client.run(lambda: remote.mismatch(program, version))
        if faults := [f"worker {address}: {why}" for address, why in found.items() if why]:
            raise RuntimeError("\n".join(faults))
        if not found:
            say("The cluster has no workers yet: the jobs will wait for one.")
        self._client = client
        # For each worker whose last job came back undone, why.
        self._faults: dict[str, str] = {}
        self.fit: list[str] = list(found)

    def admit(self, address: str) -> None:
        self._faults.pop(address, None)

    def refuse(self, address: str, fault: str) -> None:
        if self._faults.get(address) != fault:
            say(f"warning: worker {address} is refused: {fault}")
        self._faults[address] = fault

    def update(self) -> None:
        """Takes note of the workers that are there now, and says when work halts or goes on."""
        fit = [address for address in self._client.nthreads() if address not in self._faults]
        if self.fit and not fit:
            say("No worker is left: the jobs will wait for one.")
        if fit and not self.fit:
            say("A worker has joined: the work goes on.")
        self.fit = fit


def say(message: str) -> None:
    """Writes a line above the progress bar."""
    tqdm.write(message, file=sys.stderr)
