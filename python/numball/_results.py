"""The results of questions. Each is plain data, so it can be kept and pickled."""

from __future__ import annotations

import inspect
import json
import os
from fractions import Fraction
from html import escape
from typing import TYPE_CHECKING, Any, ClassVar, TypeAlias

from . import _native
from ._errors import Error

if TYPE_CHECKING:
    from ._native import Answer

File: TypeAlias = str | os.PathLike[str]

# The keys whose values are exact fractions when the JSON has them as strings.
_EXACT = {"value", "bound", "lower", "upper", "chance", "loss", "probability", "average"}


def _exact(value: Any, key: str = "") -> Any:
    if isinstance(value, dict):
        return {key: _exact(own, key) for key, own in value.items()}
    if isinstance(value, list):
        return [_exact(own) for own in value]
    return Fraction(value) if key in _EXACT and isinstance(value, str) else value


def checked(path: File) -> File:
    if not isinstance(path, str | os.PathLike):
        raise Error(f"path must be a path, not {path!r}")
    return path


class _Shown:
    """What all results share: the command's text, and its files."""

    _answer: Answer

    def __str__(self) -> str:
        return self._answer["text"]

    def _repr_html_(self) -> str:
        return self._answer.get("html") or f"<pre>{escape(str(self))}</pre>"

    def _save(self, path: File, excel: bool = False) -> None:
        inputs = self._answer.get("inputs", [])
        _native.save_rendered(self._answer["files"], checked(path), bool(excel), inputs)


class Result(_Shown):
    """A result whose attributes are the keys of the command's `--json`.

    `print(result)` shows the command's text. A key that a result lacks, such as `bound` for a
    heuristic's tree, is None.
    """

    _in_repr: ClassVar[tuple[str, ...]] = ()

    def __init__(self, answer: Answer) -> None:
        declared = [key for own in type(self).__mro__ for key in inspect.get_annotations(own)]
        vars(self).update(dict.fromkeys(key for key in declared if not key.startswith("_")))
        answer.pop("position", None)
        vars(self).update(_exact(json.loads(answer["json"])), _answer=answer)

    def to_dict(self) -> dict[str, Any]:
        """The command's JSON, in which an exact fraction is a string."""
        return dict(json.loads(self._answer["json"]))

    def __repr__(self) -> str:
        shown = ((key, getattr(self, key)) for key in self._in_repr)
        figures = ", ".join(f"{key}={value}" for key, value in shown if value is not None)
        return f"<{type(self).__name__} {figures}>"


class Rows(_Shown, list[dict[str, Any]]):
    """A table as a list of dicts, which `pandas.DataFrame` takes as it is."""

    def __init__(self, answer: Answer) -> None:
        list.__init__(self, json.loads(answer["json"]))
        self._answer = answer

    def to_dict(self) -> list[dict[str, Any]]:
        """The command's JSON, which is a plain list."""
        return list(json.loads(self._answer["json"]))

    def save(self, path: File, *, excel: bool = False) -> None:
        """Saves the table as .md, .csv or .tex, a page as .html, or the charts as .svg or .bare.svg.

        With `excel`, the CSV is written so that Excel keeps leading zeros and any language.
        """
        self._save(path, excel)

    def __repr__(self) -> str:
        return f"<Rows {len(self)} of {', '.join(list(self[0])[:4]) if self else 'nothing'}, ...>"


class Advice(Result):
    """The best next guess, and the runners-up. `guess` is None if the game is over."""

    _in_repr = ("guess", "count", "strategy", "secret", "status")
    guess: str | None
    count: int
    strategy: str
    ranking: list[dict[str, Any]]
    all_best: list[str] | None
    """Every optimal guess, if that was asked for and the search was not stopped."""
    secret: str | None
    status: str | None


class Equilibrium(Result):
    """How both players should vary their play, when the setter wants a long game."""

    _in_repr = ("status", "value", "bound")
    value: Fraction
    bound: Fraction
    status: str
    setter: list[dict[str, Any]]
    guesser: list[dict[str, Any]]

    def save(self, path: File) -> None:
        """Saves both mixes as .json, a page as .html, or the chart as .svg."""
        self._save(path)


class Duel(Result):
    """The first player's chance to win. `value` is None until the two bounds meet."""

    _in_repr = ("status", "lower", "upper")
    value: Fraction | None
    status: str
    lower: Fraction
    upper: Fraction
    ties: str
    first: list[dict[str, Any]]
    second: list[dict[str, Any]]
    least_total: dict[str, Any] | None

    def save(self, path: File) -> None:
        """Saves both mixes as .json, or a page as .html."""
        self._save(path)


class Static(Result):
    """Guesses that are all chosen in advance, and how well they tell the secrets apart."""

    _in_repr = ("status", "size", "classes", "bound")
    guesses: list[str]
    size: int
    secrets: int
    classes: int
    largest: int
    entropy: float
    bound: int | None
    status: str | None


class Review(Result):
    """What each guess of a game cost, in guesses on average."""

    _in_repr = ("loss", "exact", "count", "finished")
    moves: list[dict[str, Any]]
    loss: float
    exact: bool
    count: int
    finished: bool


class TreeReview(Result):
    """Where a tree loses guesses. If it is not `complete`, the totals are None."""

    _in_repr = ("lost", "total", "optimum", "complete")
    positions: list[dict[str, Any]]
    lost: int
    total: int | None
    optimum: int | None
    complete: bool


class Verdict(Result):
    """What the check of a certificate has confirmed."""

    _in_repr = ("status", "value", "bound", "worst_bound")
    status: str
    value: int | None
    bound: int | None
    worst_bound: int | None
    lemmas: int
    game: str
    question: str
    result: str
    rules: dict[str, Any]
    clues: list[dict[str, str]]
    objective: str
    max_guesses: int | None
    opening: list[str]
    rival: list[int] | None
    ties: str | None
