"""The questions that are not about one position."""

from __future__ import annotations

import inspect
import json
from collections.abc import Iterable, Sequence
from pathlib import Path
from typing import TYPE_CHECKING, Any, cast, overload

from . import _stating
from ._errors import Error, Refused
from ._frames import is_frame
from ._game import Code, Game, Rival, rival_flag
from ._options import Objective, StrategyName, Ties
from ._results import Duel, Equilibrium, File, Rows, Verdict, checked
from ._running import Attached, Watcher, flags, run
from ._solution import Solution
from ._strategy import Choose, attachment

if TYPE_CHECKING:
    from ._native import Answer

# A list that is given for one of these keywords is one value, and no axis.
_LISTS = ("secrets", "guess_list", "weights", "costs", "pattern")


def sweep(
    games: Iterable[Game] | None = None,
    *,
    strategy: StrategyName | Choose | Sequence[StrategyName | Choose] = "optimal",
    objective: Objective | Iterable[Objective] | None = None,
    max_guesses: int | Iterable[int | None] | None = None,
    first: Code | Iterable[Code | Sequence[Code] | None] | None = None,
    lies: int | Iterable[int | None] | None = None,
    certificates: File | None = None,
    rival: Rival = None,
    ties: Ties | None = None,
    time_limit: float | None = None,
    threads: int | None = None,
    memory: int | str | None = None,
    progress: Watcher = None,
    **rules: Any,
) -> Rows:
    """Solves many games, and gives a row for each game and strategy.

    The games are `games`, or else the keywords of `Game`: each one that is a list is an axis, and
    every combination is solved. `time_limit` is for each row. One that has no result has an `error`.
    A list for `objective`, `max_guesses`, `first` or `lies` is an axis too, and a list inside
    `first` is an opening of several guesses. `certificates` names a folder, which gets one for each
    proved row. Each axis is a column. Strategies that are functions come after the built-in ones.

    >>> rows = numball.sweep(length=[2, 3], alphabet=["1-6", "1-9"])
    >>> [row["total"] for row in rows]
    [103, 332, 436, 2337]
    """
    listed = list(games) if isinstance(games, Iterable) else [] if games is None else [games]
    if games is not None and not listed:
        raise Error("the list of games is empty")
    if not all(isinstance(game, Game) for game in listed) or (listed and rules):
        raise Error("sweep takes a list of Game objects, or else the keywords of Game")
    axes, shared, swept = [], {}, {}
    for key, value in rules.items():
        if key not in inspect.signature(Game).parameters:
            raise TypeError(f"sweep() got an unexpected keyword argument {key!r}")
        is_axis = isinstance(value, Iterable) and not isinstance(value, str) and key not in _LISTS
        values = list(value) if is_axis else [value]
        is_nested = any(isinstance(own, Iterable) and not isinstance(own, str) for own in values)
        if (is_axis and (is_nested or is_frame(value))) or any(map(callable, values)):
            raise Error(
                f"{key} is a function or a table here; make a Game of it, and give sweep a list of those"
            )
        if is_axis:
            texts = ["" if own is None else flags({key: own})[key][0] for own in values]
            axes.append(f"{key}:={json.dumps(texts)}")
            swept[key] = dict(zip(texts, values, strict=True))
        else:
            shared[key] = value
    asked = {"objective": objective, "max_guesses": max_guesses, "first": first, "lies": lies}
    fixed = {}
    for key, value in asked.items():
        if isinstance(value, Iterable) and not isinstance(value, str):
            values = list(value)
            texts = [_on_axis(key, own) for own in values]
            swept[key] = dict(zip(texts, values, strict=True))
            axes.append(f"{key}:={json.dumps(texts)}")
        else:
            fixed[key] = value
    for key, given in swept.items():
        if not given:
            raise Error(f"the list for {key} is empty")
    if not axes and not listed:
        listed, shared = [Game(**shared)], {}
    keywords, values_given = _stating.separated(_stating.plain(shared))
    is_several = isinstance(strategy, Iterable) and not isinstance(strategy, str)
    strategies: list[Any] = list(cast(Any, strategy)) if is_several else [strategy]
    functions = [attachment(own, Game._of) for own in strategies if callable(own)]
    positions = [game._position for game in listed]
    return run(
        "sweep",
        Attached(values=values_given, games=positions, strategies=functions),
        lambda answer: _with_columns(Rows(answer), swept),
        progress,
        vary=axes,
        strategy=_stating.names([own for own in strategies if not callable(own)], "strategy"),
        certificates=certificates,
        rival=rival_flag(rival),
        ties=ties,
        time_limit=time_limit,
        threads=threads,
        memory=memory,
        **keywords | fixed,
    )


def _on_axis(key: str, value: Any) -> str:
    """One value of a key of the question, as `--vary` takes it."""
    if isinstance(value, Iterable) and not isinstance(value, str):
        if key != "first":
            raise Error(f"{key} takes a value or a list of values, and no list of lists")
        return json.dumps(_stating.names(value, "an opening"), ensure_ascii=False)
    return "" if value is None else str(value)


def _with_columns(rows: Rows, swept: dict[str, dict[str, Any]]) -> Rows:
    """Gives each varied key a column, with the values as they were given, unless it has one."""
    for row in rows:
        for flag, text in row["varied"].items():
            key = flag.replace("-", "_")
            if row.get(key) is None:
                row[key] = swept.get(key, {}).get(text, text)
    return rows


def verify(
    path: File, game: Game | None = None, *, encoding: str | None = None
) -> Solution | Equilibrium | Duel:
    """Plays a saved tree, equilibrium or duel against every secret, and checks what it claims.

    A JSON file has its own rules; for the other formats, give the `game`. A file that is wrong
    raises `Refused`. A replay cannot show whether a better tree exists, so the status and the bounds
    are only what the file claims; `check` confirms those. A `game` that differs from the file's own
    raises `Error`.
    """
    if not isinstance(game, Game | None):
        raise Error(f"game must be a Game, not {game!r}")
    attached = Attached(game._position if game else None)
    answer = run("verify", attached, _confirmed, tree=checked(path), encoding=encoding)
    if position := answer["position"]:
        return Solution(answer, Game._of(position), is_imported=True)
    return Duel(answer) if "ties" in json.loads(answer["json"]) else Equilibrium(answer)


def _confirmed(answer: Answer) -> Answer:
    """Raises `Refused` if the answer is that a file is wrong."""
    found = json.loads(answer["json"])
    if any("error" in own for own in (found if isinstance(found, list) else [found])):
        raise Refused(answer["text"])
    return answer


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


@overload
def check(
    path: File,
    game: Game | None = None,
    *,
    optimal: bool = False,
    objective: Objective | None = None,
    max_guesses: int | None = None,
    first: Code | Sequence[Code] | None = None,
    rival: Rival = None,
    ties: Ties | None = None,
    time_limit: float | None = None,
    threads: int | None = None,
    memory: int | str | None = None,
    progress: Watcher = None,
) -> Verdict: ...


@overload
def check(
    path: list[File] | list[str] | list[Path],
    game: Game | None = None,
    *,
    optimal: bool = False,
    objective: Objective | None = None,
    max_guesses: int | None = None,
    first: Code | Sequence[Code] | None = None,
    rival: Rival = None,
    ties: Ties | None = None,
    time_limit: float | None = None,
    threads: int | None = None,
    memory: int | str | None = None,
    progress: Watcher = None,
) -> Rows: ...


def check(
    path: File | list[File] | list[str] | list[Path],
    game: Game | None = None,
    *,
    optimal: bool = False,
    objective: Objective | None = None,
    max_guesses: int | None = None,
    first: Code | Sequence[Code] | None = None,
    rival: Rival = None,
    ties: Ties | None = None,
    time_limit: float | None = None,
    threads: int | None = None,
    memory: int | str | None = None,
    progress: Watcher = None,
) -> Verdict | Rows:
    """Confirms what a certificate claims, with no help from the solver.

    If the evidence does not bear the claim out, it raises `Refused`. A list of files gives a row
    for each, or raises `Refused` with every verdict unless all are confirmed.

    With a `game`, a question or `optimal=True`, a file is confirmed only if it is about just that.
    It may then have no clue, opening or cap that they do not name.

    >>> best = numball.Game().solve(certificate="proof.cert")
    >>> numball.check("proof.cert", numball.Game(), optimal=True)
    <Verdict status=optimal, value=2337, bound=2337, worst_bound=6>
    """
    limits = {"time_limit": time_limit, "threads": threads, "memory": memory}
    question: dict[str, Any] = {"objective": objective, "max_guesses": max_guesses, "ties": ties}
    question |= {"first": _stating.names(first, "first"), "rival": rival_flag(rival)}
    if not isinstance(game, Game | None):
        raise Error(f"game must be a Game, not {game!r}")
    attached = Attached(game._position if game else None)
    paths = [checked(own) for own in (path if isinstance(path, list) else [path])]
    keywords = question | limits | {"optimal": optimal}
    answer = run("check", attached, _confirmed, progress, file=paths, **keywords)
    if not isinstance(path, list):
        return Verdict(answer)
    if len(paths) == 1:
        answer["json"] = json.dumps([{"file": str(paths[0])} | json.loads(answer["json"])])
    return Rows(answer)


def reproduce(
    path: File,
    *games: Game,
    time_limit: float | None = None,
    threads: int | None = None,
    memory: int | str | None = None,
    progress: Watcher = None,
) -> Rows:
    """Works a saved result or table out again, and gives a row for each result in it.

    If a figure differs, it raises `Refused`. A row's `ok` is False if time ran out on it or it
    could not be checked. A page or a table holds only digests of lists, weights and tables, so give
    the `games` that have them.

    >>> numball.Game().solve().save("tree.json")
    >>> numball.reproduce("tree.json")[0]["verdict"]
    'same'
    """
    limits = {"time_limit": time_limit, "threads": threads, "memory": memory}
    if not all(isinstance(game, Game) for game in games):
        raise Error("reproduce takes a file, and then any Game objects")
    attached = Attached(games=[game._position for game in games])
    rows = Rows(run("reproduce", attached, _confirmed, progress, file=checked(path), **limits))
    if any(row["verdict"] == "differs" for row in rows):
        raise Refused(str(rows))
    return rows
