"""Proved best strategies for number baseball, Bulls and Cows, Mastermind, Wordle and your own rules.

>>> import numball
>>> best = numball.Game(rules="mastermind").solve(objective="average")
>>> best.total, best.status
(5625, 'optimal')

Begin with `Game`. Bad input raises `Error`.
"""

from ._errors import Error, Refused
from ._functions import check, load, reproduce, sweep, verify
from ._game import Game
from ._native import VERSION as __version__
from ._node import Node
from ._results import Advice, Duel, Equilibrium, Result, Review, Rows, Static, TreeReview, Verdict
from ._running import Progress, last_result
from ._solution import Judgement, Solution
from ._strategy import Strategy

__all__ = [
    "Advice",
    "Duel",
    "Equilibrium",
    "Error",
    "Game",
    "Judgement",
    "Node",
    "Progress",
    "Refused",
    "Result",
    "Review",
    "Rows",
    "Solution",
    "Static",
    "Strategy",
    "TreeReview",
    "Verdict",
    "__version__",
    "check",
    "last_result",
    "load",
    "reproduce",
    "sweep",
    "verify",
]
