from collections.abc import Callable, Sequence
from os import PathLike
from typing import Any, TypeAlias, TypedDict, final, type_check_only

__all__ = [
    "VERSION",
    "Position",
    "ask",
    "command",
    "new_game",
    "restore_game",
    "save_rendered",
    "save_tree",
]

_Path: TypeAlias = str | PathLike[str]

VERSION: str

@type_check_only
class Answer(TypedDict, total=False):
    json: str
    text: str
    html: str
    files: dict[str, bytes]
    tree: str | None
    position: Position | None
    inputs: list[_Path]

@final
class Position:
    def after(self, guess: str, reply: str) -> Position: ...
    def after_log(self, text: str) -> Position: ...
    def with_clues(self, clues: Sequence[tuple[str, str]]) -> Position: ...
    def count(self, lies: int) -> int: ...
    def candidates(self, lies: int) -> list[str]: ...
    def guesses(self) -> list[str]: ...
    def replies(self, secret: str, guess: str) -> list[str]: ...
    def cost(self, guess: str) -> int: ...
    def board_count(self) -> int: ...
    def boards(self) -> list[Position]: ...
    def split(self, guess: str) -> list[tuple[str, int]]: ...
    def clues(self) -> list[tuple[str, str]]: ...
    def describe(self) -> tuple[str, str]: ...
    def state(self) -> tuple[str, list[str | None]]: ...

def new_game(keywords: dict[str, list[str]], values: object) -> Position: ...
def restore_game(
    rules: str, words: Sequence[str | None], clues: Sequence[tuple[str, str]]
) -> Position: ...
def ask(
    command: str,
    keywords: dict[str, list[str]],
    attachments: object,
    progress: Callable[[dict[str, Any]], object] | None,
) -> Answer: ...
def save_tree(
    position: Position,
    tree: str,
    is_imported: bool,
    path: _Path,
    options: tuple[bool, int | None],
    inputs: Sequence[_Path],
) -> None: ...
def save_rendered(
    files: dict[str, bytes], path: _Path, excel: bool, inputs: Sequence[_Path]
) -> None: ...
def command(arguments: Sequence[str]) -> int: ...
