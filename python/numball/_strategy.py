"""A strategy of one's own."""

from __future__ import annotations

from collections.abc import Callable
from dataclasses import dataclass
from numbers import Integral
from typing import TYPE_CHECKING, TypeAlias

from ._errors import Error

if TYPE_CHECKING:
    from ._game import Game
    from ._native import Position

Choose: TypeAlias = Callable[["Game"], str | int]


@dataclass(frozen=True)
class Strategy:
    """A function from a position to a guess, with the name that results give it.

    >>> highest = numball.Strategy("highest", lambda position: position.candidates()[-1])
    >>> numball.Game(length=2).solve(strategy=highest).strategy
    'highest'
    """

    name: str
    choose: Choose

    def __post_init__(self) -> None:
        if not isinstance(self.name, str) or not callable(self.choose):
            raise Error("Strategy takes a name and then a function")

    def __call__(self, position: Game) -> str | int:
        return self.choose(position)


def attachment(
    strategy: Choose, as_game: Callable[[Position], Game]
) -> tuple[str, Callable[[Position], str]]:
    """The strategy as a request takes it. A bare function goes by its own name."""

    def choose(position: Position) -> str:
        guess = strategy(as_game(position))
        if not isinstance(guess, str | Integral):
            raise Error(f"the strategy must return a guess, not {guess!r}")
        return str(guess)

    if isinstance(strategy, Strategy):
        return strategy.name, choose
    # The brackets keep the name apart from those of the built-in strategies.
    return getattr(strategy, "__name__", "own").replace("<lambda>", "own") + "()", choose
