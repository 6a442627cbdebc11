"""The jobs of a round that are under way: saves their results, and shows the progress."""

import asyncio
import sys
from collections import Counter
from dataclasses import dataclass, field
from pathlib import Path
from typing import NoReturn

from distributed import Future, KilledWorker
from tqdm import tqdm

from numball_cluster.proof import Round, save_result

# Seconds to wait for a finished task's result. If its worker has just died, the task must run
# again, and for that we may first have to admit a new worker.
FETCH_TIMEOUT = 30


@dataclass(frozen=True)
class Batch:
    jobs: "dict[Future[bytes], Path]"
    bar: "tqdm[NoReturn]"
    failures: Counter[str] = field(default_factory=Counter)

    def ended(self) -> "list[Future[bytes]]":
        return [future for future in self.jobs if future.done()]

    def collect(self, ended: "list[Future[bytes]]") -> None:
        """Saves the results of these jobs or tells of their failures, and lets go of them."""
        for future in ended:
            job = self.jobs[future]
            try:
                result = future.result(FETCH_TIMEOUT)
            except asyncio.TimeoutError:
                return
            except (RuntimeError, KilledWorker) as error:
                if str(error) not in self.failures:
                    self.bar.write(f"warning: {job.name} failed: {error}", file=sys.stderr)
                self.failures[str(error)] += 1
            else:
                save_result(job, result)
                self.bar.update()
            del self.jobs[future]
            future.release()


def progress(current: Round) -> "tqdm[NoReturn]":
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
