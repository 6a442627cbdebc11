"""One point of a decision tree."""

from __future__ import annotations

import json
from collections.abc import Iterator
from functools import cached_property
from typing import TYPE_CHECKING, Any

from ._errors import Error

if TYPE_CHECKING:
    from ._game import Game


class Node:
    """One point of a tree: the guess to play, and a node for each reply but the last hit.

    Where the secret is known and need not be guessed, `guess` is None and `secret` is set. `clues`
    are all that lead here, and `depth` counts those of the tree's own guesses.

    >>> node = numball.Game().solve().tree.after("0S 3B")
    >>> node.clues, node.candidates
    ([('123', '0,3')], ['231', '312'])
    """

    def __init__(
        self,
        node: dict[str, Any],
        start: Game | None,
        lies: int,
        path: tuple[tuple[str, str], ...] = (),
    ) -> None:
        self._node, self._start, self._lies, self._path = node, start, lies, path
        self.guess: str | None = node.get("guess")
        self.secret: str | None = node.get("secret")

    def __setstate__(self, state: dict[str, Any]) -> None:
        # A pickle may hold the tree alone. What was worked out from it is made again.
        place = (state.get("_start"), state.get("_lies", 0), state.get("_path", ()))
        Node.__init__(self, state["_node"], *place)

    @property
    def _game(self) -> Game:
        if self._start is None:
            raise Error("this node was pickled without its game; take it from its Solution")
        return self._start

    @property
    def depth(self) -> int:
        """How many of the tree's guesses come before this node."""
        return len(self._path)

    @property
    def clues(self) -> list[tuple[str, str]]:
        """Each guess so far, and its reply."""
        return [*self._game.clues, *self._path]

    @property
    def position(self) -> Game:
        """The game after the clues, of which any question can be asked."""
        return self._game._of(self._game._position.with_clues(self.clues))

    @cached_property
    def candidates(self) -> list[str]:
        """The secrets that can come here, in order. Of several boards, ask `position.boards`."""
        return self.position.candidates(lies=self._lies)

    @cached_property
    def replies(self) -> dict[str, Node]:
        """What follows each reply, such as "1,1" for one strike and one ball."""
        return {
            reply: Node(node, self._start, self._lies, (*self._path, (self._node["guess"], reply)))
            for reply, node in self._node.get("replies", {}).items()
        }

    def after(self, reply: object) -> Node | None:
        """What follows a reply in any notation. None if it is the hit, which ends the game."""
        if self.guess is None:
            raise Error(f"the game is over here, as the secret is known to be {self.secret}")
        if isinstance(reply, str) and reply in self.replies:
            return self.replies[reply]
        before = self.position
        after = before.after(self.guess, reply)
        _, key = after.clues[-1]
        if key not in self.replies and not all(map(self._is_hit, before.boards, after.boards)):
            raise Error(f"no candidate gives the reply {reply!r} to {self.guess}")
        return self.replies.get(key)

    def _is_hit(self, before: Game, after: Game) -> bool:
        """Whether a board's last clue is a hit that its candidates allow."""
        guess, reply = after.clues[-1]
        return reply == "hit" and guess in before.candidates(lies=self._lies)

    def walk(self) -> Iterator[Node]:
        """This node and all below it, each before those that follow it."""
        waiting = [self]
        while waiting:
            node = waiting.pop()
            yield node
            waiting.extend(reversed(node.replies.values()))

    def rows(self) -> list[dict[str, Any]]:
        """A row for each node of `walk`, which `pandas.DataFrame` takes as it is.

        `parent` is the `node` above, `reply` leads here from it, and `count` is of the candidates.

        >>> numball.Game(length=1, alphabet="12").solve().tree.rows()[1]
        {'node': 1, 'parent': 0, 'depth': 1, 'reply': '0,0', 'guess': '2', 'secret': None, 'count': 1}
        """
        rows: list[dict[str, Any]] = []
        last_at: dict[int, int] = {}
        for number, node in enumerate(self.walk()):
            last_at[node.depth] = number
            rows.append(
                {
                    "node": number,
                    "parent": last_at.get(node.depth - 1),
                    "depth": node.depth,
                    "reply": node._path[-1][1] if node._path else None,
                    "guess": node.guess,
                    "secret": node.secret,
                    "count": node.position.count(lies=self._lies),
                }
            )
        return rows

    def to_dict(self) -> dict[str, Any]:
        """The node as a saved tree has it."""
        return dict(json.loads(json.dumps(self._node)))

    def __repr__(self) -> str:
        if self.guess is None:
            return f"<Node secret={self.secret}>"
        return f"<Node guess={self.guess}, {len(self.replies)} replies>"
