"""Runs a question: its progress, its warnings, and what is left of it after an interrupt."""

from __future__ import annotations

import os
import sys
import warnings
from collections.abc import Callable, Iterable, Mapping
from dataclasses import asdict, dataclass, field
from pathlib import Path
from typing import TYPE_CHECKING, Any, TypeAlias, TypeVar

from . import _native
from ._errors import Error

if TYPE_CHECKING:
    from ._native import Answer

Made = TypeVar("Made")

_last_result: Any = None


@dataclass(frozen=True)
class Progress:
    """Where long work stands. What is not known yet, or has no meaning there, is None."""

    stage: str | None
    """The piece of work at hand, when there are several."""
    value: int | None
    """What the best tree so far scores."""
    bound: int | None
    """The best value still possible."""
    worst: int | None
    """The longest game of the best tree so far."""
    worst_bound: int | None
    """The least worst case still possible."""
    positions: int
    """How many times the search has tried all guesses on a position."""
    done: float | None
    """The share, from 0 to 1, of a table of replies, a check or (roughly) a long proof that is done."""
    lower: float | None
    """About the least value that an equilibrium or a duel can have."""
    upper: float | None
    """About the greatest."""


Watcher: TypeAlias = bool | Callable[[Progress], object] | None


def last_result() -> Any:
    """The best result of the last question that was interrupted, or None if it had none.

    The KeyboardInterrupt has the same result as its attribute `result`.
    """
    return _last_result


def warn(messages: Iterable[str]) -> None:
    """Gives each warning in the name of the first caller outside this package."""
    frame, level, package = sys._getframe(), 1, str(Path(__file__).parent)
    while frame.f_back and frame.f_code.co_filename.startswith(package):
        frame, level = frame.f_back, level + 1
    for message in dict.fromkeys(messages):
        warnings.warn(message, stacklevel=level)


@dataclass
class Values:
    """Lists, weights, costs and a table, each as values or as the text that its file would hold."""

    secrets: Any = None
    guess_list: Any = None
    weights: Any = None
    costs: Any = None
    table: Any = None


@dataclass
class Attached:
    """What goes with a request's keywords."""

    position: _native.Position | None = None
    values: Values = field(default_factory=Values)
    trees: dict[str, str] = field(default_factory=dict)
    games: list[_native.Position] = field(default_factory=list)
    strategy: tuple[str, Callable[[_native.Position], str]] | None = None
    strategies: list[tuple[str, Callable[[_native.Position], str]]] = field(default_factory=list)


def flags(keywords: Mapping[str, Any]) -> dict[str, list[str]]:
    """Each keyword that is given, as the values of its flag."""

    def text(value: object) -> str:
        if isinstance(value, bool):
            return str(value).lower()
        return os.fsdecode(value) if isinstance(value, os.PathLike) else str(value)

    return {
        key: [text(own) for own in (value if isinstance(value, list | tuple) else [value])]
        for key, value in keywords.items()
        if value is not None
    }


def run(
    command: str,
    attached: Attached,
    make: Callable[[Answer], Made],
    progress: Watcher = None,
    **keywords: Any,
) -> Made:
    """Asks a question, and makes a result of its answer."""
    global _last_result
    if not (progress is None or isinstance(progress, bool) or callable(progress)):
        raise Error(f"progress must be True, False or a function, not {progress!r}")
    watcher = _show if progress is True else progress
    callback = (lambda state: watcher(Progress(**state))) if watcher else None
    try:
        answer = _native.ask(command, flags(keywords | {"json": True}), attached, callback)
    except BaseException as stop:
        if "_answer" in vars(stop):
            left = vars(stop).pop("_answer")
            _last_result = vars(stop)["result"] = left and make(left)
        raise
    finally:
        if progress is True:
            print("\r" + " " * _WIDTH + "\r", end="", file=sys.stderr, flush=True)
    return make(answer)


_WIDTH = 79


def _show(progress: Progress) -> None:
    known = {key: own for key, own in asdict(progress).items() if own}
    words = (
        f"{key} {round(own, 4) if isinstance(own, float) else own}" for key, own in known.items()
    )
    print("\r" + ", ".join(words)[:_WIDTH].ljust(_WIDTH), end="", file=sys.stderr, flush=True)
