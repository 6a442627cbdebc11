"""Keeps a run's jobs on the scheduler, so that they outlive a kill.

Dask drops a client's tasks when the client goes, unless they are published as a dataset. The jobs
of a dataset whose client is gone are orphans.
"""

from collections.abc import Collection
from uuid import uuid4

from distributed import Client, Future

from numball_cluster.remote import Outcome

# Tasks by the digest of their work, which is the same in every run.
Tasks = dict[str, "Future[Outcome]"]

# A dataset is named PREFIX, its client's id, a space, and a word of its own.
PREFIX = "numball-jobs-of-"


class Keeper:
    def __init__(self, client: Client) -> None:
        self._client = client
        self._dataset: str | None = None

    def keep(self, tasks: Tasks) -> None:
        """Keeps these tasks in place of the earlier ones."""
        self._dataset = self._replace(self._dataset, self._client.id, tasks)

    def adopt(self, wanted: Collection[str]) -> Tasks:
        """Takes over the wanted orphans. Of another proof's, only the finished ones stay."""
        adopted: Tasks = {}
        for name, owner in self._orphaned().items():
            tasks: Tasks = self._client.get_dataset(name, default={})
            if ours := {digest: task for digest, task in tasks.items() if digest in wanted}:
                adopted |= ours
                self.keep(adopted)
                self._client.unpublish_dataset(name)
            elif tasks:
                holders = self._client.who_has(list(tasks.values()))
                finished = {digest: task for digest, task in tasks.items() if holders.get(task.key)}
                if len(finished) < len(tasks):
                    self._replace(name, owner, finished)
        return adopted

    def _orphaned(self) -> dict[str, str]:
        """The datasets of the clients that are gone, with those clients."""
        names = [name for name in map(str, self._client.list_datasets()) if name.startswith(PREFIX)]
        owners = {name: name.removeprefix(PREFIX).rpartition(" ")[0] for name in names}
        if set(owners.values()) <= {self._client.id}:
            return {}  # The scheduler would log the question below.
        present = self._client.run_on_scheduler(lambda dask_scheduler: list(dask_scheduler.clients))
        return {name: owner for name, owner in owners.items() if owner not in present}

    def _replace(self, old: str | None, owner: str, tasks: Tasks) -> str | None:
        """The new dataset comes first, so that no task of both is ever let go."""
        new = f"{PREFIX}{owner} {uuid4().hex}" if tasks else None
        if new:
            self._client.publish_dataset(tasks, name=new)
        if old:
            self._client.unpublish_dataset(old)
        return new
