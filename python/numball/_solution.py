"""A decision tree, and what is found and proved of it."""

from __future__ import annotations

import json
from functools import cached_property
from typing import TYPE_CHECKING, Any

from . import _native
from ._errors import Error
from ._results import File, Result, checked
from ._stating import whole

if TYPE_CHECKING:
    from ._game import Game
    from ._native import Answer


class Node:
    """One point of a tree: the guess to play, and a node for each reply other than the hit.

    Where the secret is known and need not be guessed, `guess` is None and `secret` is set.
    """

    def __init__(self, node: dict[str, Any]) -> None:
        self._node = node
        self.guess: str | None = node.get("guess")
        self.secret: str | None = node.get("secret")

    @cached_property
    def replies(self) -> dict[str, Node]:
        """What follows each reply, such as "1,1" for one strike and one ball."""
        return {reply: Node(node) for reply, node in self._node.get("replies", {}).items()}

    def to_dict(self) -> dict[str, Any]:
        """The node as a saved tree has it."""
        return dict(json.loads(json.dumps(self._node)))

    def __repr__(self) -> str:
        if self.guess is None:
            return f"<Node secret={self.secret}>"
        return f"<Node guess={self.guess}, {len(self.replies)} replies>"


class Solution(Result):
    """A tree and its figures. They are None if there is no tree, as when it is `infeasible`.

    >>> best = numball.Game().solve()
    >>> best
    <Solution status=optimal, total=2337, worst=6, first_guess=123>
    >>> best.tree.replies["0,0"].guess
    '456'
    """

    _in_repr = ("status", "total", "worst", "first_guess")
    secrets: int
    total: int | None
    worst: int | None
    average: float | None
    histogram: list[int] | None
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
        return None if file is None else Node(json.loads(file)["tree"])

    def save(self, path: File, *, dot_levels: int | None = None, excel: bool = False) -> None:
        """Saves the tree as .json, .csv, .txt, .html, .md, .svg or .dot, by the path's extension.

        With `excel`, the CSV is written so that Excel keeps leading zeros and any language.
        """
        tree = (self.game._position, self._file(), self._is_imported)
        levels = None if dot_levels is None else whole(dot_levels, "dot_levels")
        inputs = self._answer.get("inputs", [])
        _native.save_tree(*tree, checked(path), (bool(excel), levels), inputs)

    def __repr__(self) -> str:
        # A replay confirms the figures of a saved tree, but not its status.
        shown = super().__repr__()
        return shown.replace("status=", "claimed status=") if self._is_imported else shown

    def _file(self) -> str:
        file = self._answer["tree"]
        if file is None:
            raise Error(f"there is no tree, as the status is {self.status}")
        return file
