"""A decision tree, and what is found and proved of it."""

from __future__ import annotations

import json
from functools import cached_property
from typing import TYPE_CHECKING, Any, ClassVar

from . import _native
from ._errors import Error
from ._node import Node
from ._results import File, Result, checked
from ._stating import whole

if TYPE_CHECKING:
    from ._game import Game
    from ._native import Answer


class Solution(Result):
    """A tree and its figures. They are None if there is no tree, as when it is `infeasible`.

    >>> best = numball.Game().solve()
    >>> best
    <Solution status=optimal, total=2337, worst=6, first_guess=123>
    >>> best.tree.replies["0,0"].guess
    '456'
    """

    _in_repr: ClassVar[tuple[str, ...]] = (
        "status",
        "total_cost",
        "worst_cost",
        "total",
        "worst",
        "first_guess",
    )
    secrets: int
    total: int | None
    worst: int | None
    average: float | None
    histogram: list[int] | None
    total_cost: int | None
    """With costs, the cost of each secret's game, summed as `total` is."""
    average_cost: float | None
    """With costs, `total_cost` divided by the weight of the secrets."""
    worst_cost: int | None
    """With costs, the cost of the dearest game."""
    first_guess: str | None
    strategy: str | None
    status: str | None
    objective: str | None
    value: int | None
    bound: int | None
    worst_bound: int | None
    max_guesses: int | None
    fixed_first: str | None
    opening: list[str] | None
    rival: list[int] | None
    ties: str | None
    lies: int | None
    game: Game
    """The position that the tree plays."""

    def __init__(self, answer: Answer, game: Game, *, is_imported: bool = False) -> None:
        super().__init__(answer)
        self.game, self._is_imported = game, is_imported

    @cached_property
    def tree(self) -> Node | None:
        """The first node."""
        file = self._answer["tree"]
        return None if file is None else Node(json.loads(file)["tree"], self.game, self.lies or 0)

    def save(self, path: File, *, dot_levels: int | None = None, excel: bool = False) -> None:
        """Saves the tree as .json, .csv, .txt, .html, .md, .svg or .dot, or as .py, .js or .cpp.

        With `excel`, the CSV is written so that Excel keeps leading zeros and any language.
        """
        tree = (self.game._position, self._file(), self._is_imported)
        levels = None if dot_levels is None else whole(dot_levels, "dot_levels")
        inputs = self._answer.get("inputs", [])
        _native.save_tree(*tree, checked(path), (bool(excel), levels), inputs)

    def __setstate__(self, state: dict[str, Any]) -> None:
        # The nodes are made again when they are needed, so they are those of this release.
        vars(self).update({key: own for key, own in state.items() if key != "tree"})

    def __repr__(self) -> str:
        # A replay confirms the figures of a saved tree, but not its status.
        shown = super().__repr__()
        return shown.replace("status=", "claimed status=") if self._is_imported else shown

    def _file(self) -> str:
        file = self._answer["tree"]
        if file is None:
            raise Error(f"there is no tree, as the status is {self.status}")
        return file


class Judgement(Solution):
    """How a program played. If any game is among the `failures`, the figures are None.

    There is a `tree` only if the program is `deterministic`. `optimum` is the least total and
    `optimum_worst` the least worst case, each if it was quick to prove.
    """

    _in_repr = ("total", "worst", "optimum", "deterministic")
    optimum: int | None
    optimum_worst: int | None
    played: int
    deterministic: bool
    failures: list[dict[str, Any]]

    def _file(self) -> str:
        if self._answer["tree"] is None:
            raise Error(
                "there is no tree: the program failed, is not deterministic, or plays too long"
            )
        return super()._file()
