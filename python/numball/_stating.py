"""Turns Python's lists, arrays and functions into the keywords that state a game."""

from __future__ import annotations

import json
import math
import os
from collections.abc import Callable, Iterable, Mapping
from dataclasses import dataclass
from numbers import Integral
from typing import Any

from . import _frames, _native
from ._errors import Error
from ._running import Values, flags

# The keywords that still apply once a table states the codes and the replies.
_BESIDE_TABLE = (
    "rules",
    "guesses",
    "goal",
    "weights",
    "cost",
    "costs",
    "boards",
    "false_tiles",
    "several_replies",
    "name",
    "description",
    "description_ko",
    "encoding",
    "keep_decomposed",
    "pattern",
)

# The keywords that give a number to each code, and all that take values in place of a file.
_NUMBERED = {"weights", "costs"}
_INLINE = {"secrets", "guess_list", *_NUMBERED}


@dataclass
class _Table:
    """A game whose replies are all written out."""

    secrets: list[str]
    guesses: list[str]
    reply: Callable[[int, int], list[str]]
    is_function: bool


def whole(number: Any, keyword: str) -> int:
    if not isinstance(number, Integral) or not 0 <= int(number) < 2**32:
        raise Error(f"{keyword} must be a whole number from 0 up, not {number!r}")
    return int(number)


def is_path(value: object) -> bool:
    return isinstance(value, str | os.PathLike)


def names(values: Any, keyword: str) -> list[str]:
    """Codes as text. One code stands for a list of one, and None for an empty one."""
    if values is None:
        return []
    if isinstance(values, str | Integral):
        return [str(values)]
    is_list = isinstance(values, Iterable) and not isinstance(values, bytes)
    listed = list(values) if is_list and not _frames.is_frame(values) else [None]
    if not all(isinstance(value, str | Integral) for value in listed):
        raise Error(f"{keyword} must be a code or a list of codes, not {values!r:.60}")
    return [str(value) for value in listed]


def spell(reply: Any) -> str:
    """A reply as a formula's would read: its values, with commas between them."""
    reply = reply.tolist() if hasattr(reply, "tolist") else reply
    if isinstance(reply, bool):
        return str(reply).lower()
    if isinstance(reply, float) and not math.isnan(reply):
        return str(int(reply) if reply.is_integer() else reply)
    if isinstance(reply, int | str):
        return str(reply)
    if not isinstance(reply, tuple | list):
        raise Error(
            f"a reply is a number, True, False, a string or a tuple of those, not {reply!r}"
        )
    values = [spell(value) for value in reply]
    if len(values) > 1 and any("," in value for value in values):
        raise Error(f"the reply {reply!r} has a comma or a list within one of its values")
    return ",".join(values)


def spell_row(reply: Any, boards: int) -> str:
    """The reply to one guess. With several boards, a list has one for each."""
    reply = reply.tolist() if hasattr(reply, "tolist") else reply
    if boards == 1 or not isinstance(reply, tuple | list):
        return spell(reply)
    return " | ".join("-" if own is None else spell(own) for own in reply)


def plain(keywords: Mapping[str, Any]) -> dict[str, Any]:
    """The keywords that are given, with their lists, weights and costs as text or as sheets."""
    given = {key: value for key, value in keywords.items() if value is not None}
    for key in given.keys() & _INLINE:
        if _frames.is_frame(value := given[key]):
            given[key] = _frames.as_sheet(value, spell)
        elif is_path(value):
            continue
        elif key not in _NUMBERED:
            given[key] = names(value, key)
        else:
            given[key] = _pairs(value, key)
    return given


def _pairs(value: Any, key: str) -> list[tuple[str, str]]:
    """Each code with its number, from a dict or from pairs."""
    pairs = value.items() if hasattr(value, "items") else value
    if isinstance(pairs, Iterable):
        rows = [
            list(own) if isinstance(own, Iterable) and not isinstance(own, str) else []
            for own in pairs
        ]
        if all(len(row) == 2 for row in rows):
            return [(str(code), str(number)) for code, number in rows]
    raise Error(f"{key} must be a path, a dict or a DataFrame, not {value!r}")


def separated(given: Mapping[str, Any]) -> tuple[dict[str, Any], Values]:
    """The keywords that are flags, and the values that take the place of files."""
    inline = {*_INLINE, "table"} & given.keys()
    values = {
        key: getattr(given[key], "text", given[key]) for key in inline if not is_path(given[key])
    }
    return {key: value for key, value in given.items() if key not in values}, Values(**values)


def position(keywords: Mapping[str, Any]) -> _native.Position:
    """The start of the game that the keywords state."""
    given = plain(keywords)
    cost = given.pop("cost") if callable(given.get("cost")) else None
    if cost is not None and "costs" in given:
        raise Error("give cost or costs, and not both")
    if "table" in given and not is_path(given["table"]):
        given = _from_matrix(given)
    elif callable(given.get("reply")):
        given = _from_function(given)
    if callable(given.get("where")):
        given = _narrowed(given)
    if cost is not None:
        given = _priced(given, _load(given, "guesses").guesses(), cost)
    return _load(given)


def _load(keywords: dict[str, Any], *without: str) -> _native.Position:
    given, values = separated({k: v for k, v in keywords.items() if k not in without})
    return _native.new_game(flags(given), values)


def _priced(
    given: dict[str, Any], guesses: list[str], cost: Callable[[str], int]
) -> dict[str, Any]:
    """The keywords with the cost of each guess written out."""
    costs = [(guess, str(whole(cost(guess), f"the cost of {guess}"))) for guess in guesses]
    return given | {"cost": None, "costs": costs}


def _as_names(given: dict[str, Any], codes: _native.Position) -> dict[str, Any]:
    """Writes out a formula for the costs, which cannot read the names that the codes become."""
    has_formula = "cost" in json.loads(codes.state()[0])
    return _priced(given, codes.guesses(), codes.cost) if has_formula else given


def _from_function(given: dict[str, Any]) -> dict[str, Any]:
    if "table" in given:
        raise Error("give reply or table, and not both")
    if isinstance(given.get("secrets"), list) and isinstance(given.get("guess_list", []), list):
        # These are names, so they need not have one length.
        secrets = given["secrets"]
        guesses = list(dict.fromkeys([*secrets, *given.get("guess_list", [])]))
        if isinstance(given.get("where"), str):
            raise Error("where must be a function here, since the secrets are names")
        _refuse_code_keywords(given)
    else:
        unused = [
            "reply",
            "weights",
            "guesses",
            "several_replies",
            *(["where"] if callable(given.get("where")) else []),
        ]
        codes = _load(given, *unused)
        secrets, guesses = codes.boards()[0].candidates(0), codes.guesses()
        given = _as_names(given, codes)
    return _tabulated(given, secrets, guesses, given["reply"])


def _refuse_code_keywords(given: dict[str, Any]) -> None:
    usable = {*_BESIDE_TABLE, "secrets", "guess_list", "reply", "where", "table"}
    for key in given.keys() - usable:
        raise Error(f"{key} has no meaning here, since the secrets and guesses are names")


def _from_matrix(given: dict[str, Any]) -> dict[str, Any]:
    table = given["table"]
    if _frames.is_frame(table) and _frames.has_secret_column(table):
        return given | {"table": _frames.as_sheet(table, spell)}
    _refuse_code_keywords(given)
    if "reply" in given or isinstance(given.get("where"), str):
        raise Error("a table states all replies, so it takes no reply, and no formula as where")
    if not all(isinstance(given.get(key, []), list) for key in ("secrets", "guess_list")):
        raise Error("beside a table, secrets and guess_list must be lists of names")
    if _frames.is_frame(table):
        row_names, column_names = _frames.row_names(table), _frames.labels(table.columns)
        if column_names and not row_names and "secrets" not in given:
            raise Error(
                "one column of this DataFrame may name the secrets, or all may be replies. Call that "
                "column `secret` or make it a named index; or name the rows with secrets=[...]"
            )
        for key, own in [("secrets", row_names), ("guess_list", column_names)]:
            if own is not None and given.setdefault(key, own) != own:
                raise Error(f"{key} differs from the names that the DataFrame has")
        table = table.to_numpy(dtype=object)
    rows = list(table) if isinstance(table, Iterable) else [table]
    if not all(isinstance(row, Iterable) and not isinstance(row, str | Mapping) for row in rows):
        raise Error("table must be a path, or a row of replies for each secret")
    rows = [list(row) for row in rows]
    width = len(rows[0]) if rows else 0
    secrets = given.get("secrets") or [f"s{row}" for row in range(len(rows))]
    is_square = "secrets" in given and width == len(rows)
    guesses = given.get("guess_list") or (secrets if is_square else [f"g{n}" for n in range(width)])
    if len(rows) != len(secrets) or any(len(row) != len(guesses) for row in rows):
        raise Error(f"table must have {len(secrets)} rows of {len(guesses)} replies each")
    row_of = dict(zip(secrets, rows, strict=True))
    column_of = {guess: column for column, guess in enumerate(guesses)}
    return _tabulated(given, secrets, guesses, lambda s, g: row_of[s][column_of[g]], False)


def _narrowed(given: dict[str, Any]) -> dict[str, Any]:
    """Keeps the secrets of which a function is true, and all the guesses."""
    whole = _load(given, "where", "weights", "guesses")
    secrets, guesses = whole.boards()[0].candidates(0), whole.guesses()
    if {"reply", "table"} & json.loads(whole.state()[0]).keys():
        return _tabulated(
            _as_names(given, whole), secrets, guesses, lambda s, g: set(whole.replies(s, g))
        )
    kept = _kept(secrets, given["where"])
    return given | {"secrets": kept, "guess_list": guesses, "where": None}


def _kept(secrets: list[str], where: Callable[[str], object]) -> list[str]:
    kept = [secret for secret in secrets if where(secret)]
    if not kept:
        raise Error("where is false of every secret")
    return kept


def _tabulated(
    given: dict[str, Any],
    secrets: list[str],
    guesses: list[str],
    reply: Callable[[str, str], Any],
    is_function: bool = True,
) -> dict[str, Any]:
    """The keywords for a game whose replies are all written out."""
    if callable(given.get("where")):
        secrets = _kept(secrets, given["where"])

    def cell(row: int, column: int) -> list[str]:
        value = reply(secrets[row], guesses[column])
        is_set = isinstance(value, set | frozenset)
        if value is None or (is_set and not value):
            raise Error(
                f"the secret {secrets[row]!r} has no reply to the guess {guesses[column]!r}"
            )
        # The order of a set differs from run to run, and a game's must not.
        return sorted(map(spell, value)) if is_set else [spell(value)]

    table = _Table(secrets, guesses, cell, is_function)
    return {key: given[key] for key in _BESIDE_TABLE if key in given} | {"table": table}
