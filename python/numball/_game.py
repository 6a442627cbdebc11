"""A game after some clues, and the questions that can be asked of it."""

from __future__ import annotations

import json
import os
from collections.abc import Callable, Iterable, Mapping, Sequence
from functools import partial
from typing import Any, TypeAlias, overload

from . import _native, _stating
from ._errors import Error
from ._options import Feedback, Goal, Guesses, Notation, Objective, Scope, StrategyName, Ties
from ._results import Advice, Duel, Equilibrium, File, Review, Rows, Static, TreeReview
from ._running import Attached, Watcher, run
from ._solution import Judgement, Solution
from ._stating import names, whole
from ._strategy import attachment

Code: TypeAlias = str | int
Rival: TypeAlias = Iterable[int] | Solution | str | None


class Game:
    """A game, and the clues so far. It never changes: `after` makes a new one.

    The keywords are the flags of the `numball` command, with `_` for `-`. With none, the game is
    number baseball: 3 different digits of 1-9.

    >>> numball.Game(rules="mastermind").count()
    1296

    `secrets` and `guess_list` are files, lists or DataFrames, and `weights` is a file or a dict. `reply` and
    `where` are formulas or functions. A function gets codes as strings, and is never asked about a
    guess that is the secret. With a function for `reply`, codes are names, as in a table.

    >>> numbers = [str(n) for n in range(1, 101)]
    >>> hi_lo = numball.Game(secrets=numbers, reply=lambda secret, guess: int(secret) > int(guess))
    >>> hi_lo.solve().total
    580

    `table` is a CSV file, or a row of replies for each secret: nested lists, a NumPy array or a
    DataFrame. `secrets` names the rows and `guess_list` the columns; by default they are s0, s1, ...
    and g0, g1, ... A square table with only `secrets` has the same names for its columns.

    >>> numball.Game(table=[[0, 0], [0, 1], [1, 1]]).solve().total
    5

    `cost` is a formula or a function of the guess, and `costs` is a file or a dict. A function for
    `reply` may return a set, and the setter then gives any one of its replies. So may a cell of
    `table`; a file with several rows for a pair needs `several_replies`.

    >>> numball.Game(length=2, alphabet="1-5", cost="sum(guess)").solve().total_cost
    286

    Every question also takes these keywords. `time_limit` is in seconds, and ends the work with the
    best result so far. `threads` is by default one for each core, and `memory` is a number of bytes
    or a size such as "4GiB". `progress` is True to show it, or a function that is given a
    `Progress` ten times a second.
    """

    _position: _native.Position

    def __init__(
        self,
        rules: File | None = None,
        *,
        length: int | None = None,
        alphabet: str | None = None,
        guess_alphabet: str | None = None,
        repeats: Scope | None = None,
        leading_zero: Scope | None = None,
        feedback: Feedback | None = None,
        guesses: Guesses | None = None,
        goal: Goal | None = None,
        secrets: File | Iterable[Code] | None = None,
        guess_list: File | Iterable[Code] | None = None,
        weights: File | Mapping[Any, int] | None = None,
        reply: str | Callable[[str, str], object] | None = None,
        where: str | Callable[[str], object] | None = None,
        table: File | Iterable[Any] | None = None,
        cost: str | Callable[[str], int] | None = None,
        costs: File | Mapping[Any, int] | None = None,
        boards: int | None = None,
        false_tiles: int | None = None,
        several_replies: bool | None = None,
        name: str | None = None,
        description: str | None = None,
        description_ko: str | None = None,
        notation: Notation | None = None,
        pattern: str | Sequence[str] | None = None,
        tiles: str | None = None,
        encoding: str | None = None,
        keep_decomposed: bool | None = None,
    ) -> None:
        keywords = {key: value for key, value in locals().items() if key != "self"}
        self._position = _stating.position(keywords)

    @staticmethod
    def _of(position: _native.Position) -> Game:
        game = object.__new__(Game)
        game._position = position
        return game

    def __getstate__(self) -> tuple[str, list[str | None], list[tuple[str, str]]]:
        return (*self._position.state(), self.clues)

    def __setstate__(self, state: tuple[str, list[str | None], list[tuple[str, str]]]) -> None:
        self._position = _native.restore_game(*state)

    def __eq__(self, other: object) -> bool:
        return isinstance(other, Game) and (self.rules, self.clues) == (other.rules, other.clues)

    def __hash__(self) -> int:
        return hash((self._position.state()[0], *self.clues))

    def __str__(self) -> str:
        return self._position.describe()[0]

    def __repr__(self) -> str:
        game, *clues = (line.split(":", 1)[1].strip() for line in str(self).splitlines())
        return f"<Game {', after '.join([game, *clues])}>"

    def _repr_html_(self) -> str:
        return self._position.describe()[1]

    @property
    def rules(self) -> dict[str, Any]:
        """The whole rules, as a saved tree has them."""
        return dict(json.loads(self._position.state()[0]))

    @property
    def clues(self) -> list[tuple[str, str]]:
        """Each guess so far, and its reply."""
        return self._position.clues()

    @property
    def boards(self) -> list[Game]:
        """Each board as a game of its own, after its own clues. Most games have one.

        >>> position = numball.Game(boards=2).after("123", "1S 1B | 0S 3B")
        >>> position.count(), [board.count() for board in position.boards]
        (72, [36, 2])
        """
        return [self._of(board) for board in self._position.boards()]

    def after(self, guess: Code, reply: object = None) -> Game:
        """The position after a guess and its reply, or after all the clues of a log.

        With several boards, the reply is a row such as "1S 1B | hit | -", or a list with a reply
        for each board and None for one that is done.

        >>> numball.Game().after("123", "1S 1B").count()
        36
        >>> numball.Game().after("123 1 1\\n356 1 0").clues
        [('123', '1,1'), ('356', '1,0')]
        """
        if reply is not None:
            row = _stating.spell_row(reply, self._position.board_count())
            return self._of(self._position.after(str(guess), row))
        if not isinstance(guess, str):
            raise Error(f"give a guess and its reply, or the text of a log, and not {guess!r}")
        return self._of(self._position.after_log(guess))

    def count(self, *, lies: int = 0) -> int:
        """How many secrets fit the clues, if up to `lies` replies may be wrong.

        With several boards, it is the product of theirs. If none fits, a warning says which replies
        could be wrong.
        """
        return self._position.count(whole(lies, "lies"))

    def candidates(self, *, lies: int = 0) -> list[str]:
        """The secrets that fit the clues, in order. Of several `boards`, ask each.

        >>> numball.Game().after("123", (0, 3)).candidates()
        ['231', '312']
        """
        return self._position.candidates(whole(lies, "lies"))

    def guesses(self) -> list[str]:
        """The guesses that may be played now, in order."""
        return self._position.guesses()

    def score(self, secret: Code | Sequence[Code], guess: Code) -> str:
        """The reply to a guess. Where the setter has a choice, ask for `replies`.

        >>> numball.Game().score("328", "123")
        '1,1'
        >>> numball.Game(boards=2).score(["328", "123"], "123")
        '1,1 | hit'
        """
        if isinstance(secret, Iterable) and not isinstance(secret, str):
            secrets = names(secret, "secret")
        else:
            secrets = [str(secret)]
        reply, *others = self._position.score(secrets, str(guess))
        if others:
            raise Error(
                "by false_tiles or several replies, this guess has more than one reply; "
                "replies() lists them"
            )
        return reply

    def replies(self, secret: Code, guess: Code) -> list[str]:
        """The replies that a secret may give to a guess. Most games have one.

        >>> numball.Game(length=2, feedback="positional", false_tiles=1).replies("12", "13")
        ['BB', 'YB', 'GY']
        """
        return self._position.replies(str(secret), str(guess))

    def cost(self, guess: Code) -> int:
        """What it costs to play a guess: 1, unless the game has `cost` or `costs`."""
        return self._position.cost(str(guess))

    def split(self, guess: Code) -> dict[str, int]:
        """Each reply that a guess can get, and how many candidates may give it.

        Of several `boards`, ask each.

        >>> numball.Game(alphabet="1-3").split("123")
        {'0,3': 2, '1,2': 3, 'hit': 1}
        """
        return dict(self._position.split(str(guess)))

    def next(
        self,
        *,
        strategy: StrategyName | None = None,
        objective: Objective | None = None,
        max_guesses: int | None = None,
        rival: Rival = None,
        ties: Ties | None = None,
        guess: Code | None = None,
        tree: Solution | File | None = None,
        all_best: bool = False,
        top: int | None = None,
        lies: int | None = None,
        time_limit: float | None = None,
        threads: int | None = None,
        memory: int | str | None = None,
        progress: Watcher = None,
    ) -> Advice:
        """The best next guess and the runners-up, or just how good `guess` is.

        >>> numball.Game().after("123", "1S 1B").next()
        <Advice guess=145, count=36, strategy=optimal>

        `top` guesses are ranked, by default 5. `all_best` also lists every optimal guess. With a
        `tree`, the guess is that tree's, up to symmetry.
        """
        keywords = _given(locals(), guess=names(guess, "guess"))
        trees = _attach_tree(keywords, "tree")
        return run("next", Attached(self._position, trees=trees), Advice, **keywords)

    def solve(
        self,
        *,
        objective: Objective | None = None,
        strategy: StrategyName | Callable[[Game], Code] | None = None,
        max_guesses: int | None = None,
        first: Code | Sequence[Code] | None = None,
        rival: Rival = None,
        ties: Ties | None = None,
        lies: int | None = None,
        certificate: File | None = None,
        checkpoint: File | None = None,
        start_from: Solution | File | None = None,
        without: Sequence[str] | None = None,
        time_limit: float | None = None,
        threads: int | None = None,
        memory: int | str | None = None,
        progress: Watcher = None,
    ) -> Solution:
        """A whole decision tree: by default the best one, with a proof.

        >>> numball.Game(rules="mastermind").solve(objective="average").total
        5625

        `strategy` may be a function, or a `Strategy`, which is one with a name. It is given each
        position that has two candidates or more, and returns the guess to play there.

        >>> numball.Game().solve(strategy=lambda position: position.candidates()[0]).total
        2450

        `first` is a guess or a list of them. `rival` is a histogram, a solution or "random".
        `certificate` names a file for the evidence that `numball.check` confirms. `start_from` is
        a tree to begin with, so that a stopped search is never worse.
        """
        keywords = _given(locals(), first=names(first, "first"))
        make, trees = partial(Solution, game=self), _attach_tree(keywords, "start_from")
        if not callable(strategy):
            return run("solve", Attached(self._position, trees=trees), make, **keywords)
        attached = Attached(self._position, strategy=attachment(strategy, self._of))
        return run("solve", attached, make, **keywords | {"strategy": None})

    def compare(
        self,
        *trees: Solution,
        seed: int = 0,
        time_limit: float | None = None,
        threads: int | None = None,
        memory: int | str | None = None,
        progress: Watcher = None,
    ) -> Rows:
        """The heuristics, the optimal trees, a random player and any `trees`, side by side.

        >>> {row["name"]: row["total"] for row in numball.Game().compare()}["entropy"]
        2364
        """
        keywords = _given(locals())
        if not all(isinstance(tree, Solution) for tree in trees):
            raise Error("compare takes solutions, as solve() and numball.load() give them")
        files: dict[str, str] = {}
        for number, tree in enumerate(trees, 1):
            name = tree.strategy or "saved"
            files[f"{name} ({number})" if name in files else name] = tree._file()
        attached = Attached(self._position, trees=files)
        keywords["trees"] = list(files)
        return run("compare", attached, Rows, **keywords)

    def equilibrium(
        self,
        *,
        time_limit: float | None = None,
        threads: int | None = None,
        memory: int | str | None = None,
        progress: Watcher = None,
    ) -> Equilibrium:
        """Both players' best mixed strategies, when the setter picks the secret.

        >>> numball.Game(length=2, alphabet="1-3", repeats="all").equilibrium().value
        Fraction(29, 12)
        """
        keywords = _given(locals())
        return run("equilibrium", Attached(self._position), Equilibrium, **keywords)

    def duel(
        self,
        *,
        ties: Ties = "first",
        time_limit: float | None = None,
        threads: int | None = None,
        memory: int | str | None = None,
        progress: Watcher = None,
    ) -> Duel:
        """The first player's chance, when two players guess each other's secret in turn.

        >>> numball.Game(length=2).duel().value
        Fraction(3247, 5184)
        """
        keywords = _given(locals())
        return run("duel", Attached(self._position), Duel, **keywords)

    def static(
        self,
        *,
        size: int | None = None,
        guess: Code | Sequence[Code] | None = None,
        time_limit: float | None = None,
        threads: int | None = None,
        memory: int | str | None = None,
        progress: Watcher = None,
    ) -> Static:
        """The fewest guesses, all chosen in advance, whose replies tell every secret apart.

        With `size`, it is so many guesses that tell the most. With `guess`, it only scores those.

        >>> numball.Game(alphabet="1-6").static().size
        4
        """
        keywords = _given(locals(), guess=names(guess, "guess"))
        return run("static", Attached(self._position), Static, **keywords)

    @overload
    def review(
        self,
        *,
        exact: bool = False,
        time_limit: float | None = None,
        threads: int | None = None,
        memory: int | str | None = None,
        progress: Watcher = None,
    ) -> Review: ...

    @overload
    def review(
        self,
        *,
        tree: Solution | File,
        top: int | None = None,
        time_limit: float | None = None,
        threads: int | None = None,
        memory: int | str | None = None,
        progress: Watcher = None,
    ) -> TreeReview: ...

    def review(
        self,
        *,
        exact: bool = False,
        tree: Solution | File | None = None,
        top: int | None = None,
        time_limit: float | None = None,
        threads: int | None = None,
        memory: int | str | None = None,
        progress: Watcher = None,
    ) -> Review | TreeReview:
        """How much each guess of the clues lost against the best one, or each guess of a `tree`.

        >>> game = numball.Game()
        >>> game.after("123 1 1").review().loss
        0.0
        >>> game.review(tree=game.solve(strategy="first"))
        <TreeReview lost=113, total=2450, optimum=2337, complete=True>
        """
        keywords = _given(locals())
        attached = Attached(self._position, trees=_attach_tree(keywords, "tree"))
        if tree is None:
            return run("review", attached, Review, **keywords)
        return run("review", attached, TreeReview, **keywords)

    def judge(
        self,
        program: File | Sequence[File],
        *,
        turn_limit: float | None = None,
        game_limit: float | None = None,
        max_guesses: int | None = None,
        keep_going: bool = False,
        time_limit: float | None = None,
        threads: int | None = None,
        memory: int | str | None = None,
        progress: Watcher = None,
    ) -> Judgement:
        """Plays a program against every secret. `program` is a path, or a command as a list.

        The program prints a guess on a line, and reads the reply as a line. A game that it does not
        finish raises nothing, and is among the result's `failures`.

        >>> import sys
        >>> game = numball.Game(length=1, alphabet="1-3")
        >>> game.solve().save("player.py")
        >>> game.judge([sys.executable, "player.py"], turn_limit=60)
        <Judgement total=6, worst=3, optimum=6, deterministic=True>
        """
        keywords = _given(locals())
        if callable(program):
            raise Error("judge starts a program; for a function, use solve(strategy=function)")
        return run("judge", Attached(self._position), partial(Judgement, game=self), **keywords)


def rival_flag(rival: Any) -> Any:
    """A solution stands for its histogram."""
    counts: Any = rival.histogram if isinstance(rival, Solution) else rival
    is_listed = isinstance(counts, Iterable) and not isinstance(counts, str)
    return ",".join(map(str, counts)) if is_listed else counts


def _attach_tree(keywords: dict[str, Any], key: str) -> dict[str, str]:
    """If this keyword is a solution, gives it a name in its place, and returns its file."""
    tree = keywords[key]
    if isinstance(tree, str | os.PathLike | None):
        return {}
    if not isinstance(tree, Solution):
        raise Error(f"{key} takes a solution, as solve() gives it, or a path, and not {tree!r}")
    keywords[key] = "the solution"
    return {keywords[key]: tree._file()}


def _given(arguments: Mapping[str, Any], **changed: Any) -> dict[str, Any]:
    """A method's arguments, as the keywords of a request."""
    keywords = {key: value for key, value in arguments.items() if key != "self"}
    return keywords | {"rival": rival_flag(arguments.get("rival"))} | changed
