"""The words that each option takes, for type checkers and editors."""

from typing import Literal, TypeAlias

StrategyName: TypeAlias = Literal[
    "optimal", "minimax", "entropy", "expected-size", "most-parts", "first"
]
Objective: TypeAlias = Literal["worst", "depth", "average", "last", "within", "race"]
Ties: TypeAlias = Literal["first", "second", "split"]
Scope: TypeAlias = Literal["none", "guesses", "all"]
Guesses: TypeAlias = Literal["any", "consistent", "hard"]
Goal: TypeAlias = Literal["hit", "identify"]
Feedback: TypeAlias = Literal[
    "multiset", "per-guess", "per-secret", "all-pairs", "exact-only", "shared-only", "positional"
]
Notation: TypeAlias = Literal[
    "sb",
    "korean",
    "ab",
    "hit-blow",
    "eat-bite",
    "bulls-cows",
    "bagels",
    "russian",
    "plus-minus",
    "black-white",
    "numbers",
]
