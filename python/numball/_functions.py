"""The questions that are not about one position."""

from __future__ import annotations

import inspect
from collections.abc import Iterable, Sequence
from functools import partial
from typing import Any

from . import _native, _stating
from ._errors import Error
from ._game import Game, Rival, histogram_of
from ._results import Duel, Equilibrium, File, Rows, Verdict
from ._running import Watcher, run, warn
from ._solution import Solution

# A list that is given for one of these keywords is one value, and no axis.
_LISTS = ("secrets", "guess_list", "weights")


def sweep(
    games: Iterable[Game] | None = None,
    *,
    strategy: str | Sequence[str] = "optimal",
    objective: str | None = None,
    max_guesses: int | None = None,
    rival: Rival = None,
    ties: str | None = None,
    time_limit: float | None = None,
    threads: int | None = None,
    memory: int | str | None = None,
    progress: Watcher = None,
    **rules: Any,
) -> Rows:
    """Solves many games, and gives a row for each game and strategy.

    The games are `games`, or else the keywords of `Game`: each one that is a list is an axis, and
    every combination is solved. `time_limit` is for each row. One that has no result has an `error`.

    >>> rows = numball.sweep(length=[2, 3], alphabet=["1-6", "1-9"])
    >>> [row["total"] for row in rows]
    [103, 332, 436, 2337]
    """
    listed = list(games) if isinstance(games, Iterable) else [] if games is None else [games]
    if games is not None and not listed:
        raise Error("the list of games is empty")
    if not all(isinstance(game, Game) for game in listed) or (listed and rules):
        raise Error("sweep takes a list of Game objects, or else the keywords of Game")
    axes, shared = [], {}
    for key, value in rules.items():
        if key not in inspect.signature(Game).parameters:
            raise Error(f"sweep has no keyword {key}")
        is_axis = isinstance(value, Iterable) and not isinstance(value, str) and key not in _LISTS
        values = list(value) if is_axis else [value]
        if any(callable(own) for own in values):
            raise Error(
                f"{key} is a function here; make a Game of it, and give sweep a list of those"
            )
        if is_axis:
            axes.append((key, ["" if own is None else str(own) for own in values]))
        else:
            shared[key] = value
    ask = partial(_native.sweep, [game._position for game in listed], axes)
    return run(
        ask,
        Rows,
        progress,
        strategies=_stating.names(strategy, "strategy"),
        objective=objective,
        max_guesses=max_guesses,
        rival=histogram_of(rival),
        ties=ties,
        time_limit=time_limit,
        threads=threads,
        memory=memory,
        **_stating.plain(shared),
    )


def verify(
    path: File, game: Game | None = None, *, encoding: str | None = None
) -> Solution | Equilibrium | Duel:
    """Plays a saved tree, equilibrium or duel against every secret, and checks what it claims.

    A JSON file has its own rules; for the other formats, give the `game`. A file that is wrong
    raises `Refused`. A replay cannot show whether a better tree exists, so the status and the bounds
    are only what the file claims; `check` confirms those. The result's game reads a bare `2B` in a
    clue as the given `game` does, and so by default as balls.
    """
    if not isinstance(game, Game | None):
        raise Error(f"game must be a Game, not {game!r}")
    keywords = {"path": path, "encoding": encoding}
    kind, answer, position = _native.verify((game or Game())._position, keywords)
    warn(answer["warnings"])
    if position is not None:
        return Solution(answer, Game._of(position), is_imported=True)
    return Duel(answer) if kind == "duel" else Equilibrium(answer)


def load(path: File, game: Game | None = None, *, encoding: str | None = None) -> Solution:
    """A saved tree, in any format that `verify` reads. It is verified too.

    >>> numball.Game().solve().save("tree.json")
    >>> numball.load("tree.json").total
    2337
    """
    found = verify(path, game, encoding=encoding)
    if not isinstance(found, Solution):
        raise Error(f"{path} holds mixes of trees, and not one tree; verify() reads it")
    return found


def check(
    path: File,
    *,
    time_limit: float | None = None,
    threads: int | None = None,
    memory: int | str | None = None,
    progress: Watcher = None,
) -> Verdict:
    """Confirms what a certificate claims, with no help from the solver.

    If the evidence does not bear the claim out, it raises `Refused`.

    >>> best = numball.Game().solve(certificate="proof.cert")
    >>> numball.check("proof.cert")
    <Verdict status=optimal, value=2337, bound=2337, worst_bound=6>
    """
    limits = {"time_limit": time_limit, "threads": threads, "memory": memory}
    return run(_native.check, Verdict, progress, path=path, **limits)
