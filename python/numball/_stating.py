"""Turns Python's lists, arrays and functions into the keywords that state a game."""

from __future__ import annotations

import json
import math
import os
from collections.abc import Callable, Iterable, Mapping
from numbers import Integral
from typing import Any

from . import _native
from ._errors import Error
from ._running import warn

# The keywords that still apply once a table states the codes and the replies.
_BESIDE_TABLE = ("rules", "guesses", "goal", "weights", "name", "encoding", "keep_decomposed")


def is_path(value: object) -> bool:
    return isinstance(value, str | os.PathLike)


def names(values: Any, keyword: str) -> list[str]:
    """Codes as text. One code stands for a list of one, and None for an empty one."""
    if values is None:
        return []
    if isinstance(values, str | Integral):
        return [str(values)]
    if isinstance(values, bytes) or not isinstance(values, Iterable):
        raise Error(f"{keyword} must be a code or a list of codes, not {values!r}")
    return [str(value) for value in values]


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


def plain(keywords: Mapping[str, Any]) -> dict[str, Any]:
    """The keywords that are given, with lists and weights as the native module reads them."""
    given = {key: value for key, value in keywords.items() if value is not None}
    for key in ("secrets", "guess_list"):
        if key in given and not is_path(given[key]):
            given[key] = names(given[key], key)
    if hasattr(given.get("weights"), "items"):
        given["weights"] = [(str(code), weight) for code, weight in given["weights"].items()]
    return given


def position(keywords: Mapping[str, Any]) -> _native.Position:
    """The start of the game that the keywords state."""
    given = plain(keywords)
    if "table" in given and not is_path(given["table"]):
        given = _from_matrix(given)
    elif callable(given.get("reply")):
        given = _from_function(given)
    if callable(given.get("where")):
        given = _narrowed(given)
    return _load(given)


def _load(keywords: dict[str, Any], *without: str) -> _native.Position:
    start, warnings = _native.new_game({k: v for k, v in keywords.items() if k not in without})
    warn(warnings)
    return start


def _from_function(given: dict[str, Any]) -> dict[str, Any]:
    if "table" in given:
        raise Error("give reply or table, and not both")
    if isinstance(given.get("secrets"), list) and not is_path(given.get("guess_list")):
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
            *(["where"] if callable(given.get("where")) else []),
        ]
        codes = _load(given, *unused)
        secrets, guesses = codes.candidates({}), codes.guesses({})
    return _tabulated(given, secrets, guesses, given["reply"])


def _refuse_code_keywords(given: dict[str, Any]) -> None:
    usable = {*_BESIDE_TABLE, "secrets", "guess_list", "reply", "where", "table"}
    for key in given.keys() - usable:
        raise Error(f"{key} has no meaning here, since the secrets and guesses are names")


def _labels(index: Any) -> list[str] | None:
    """The names on one side of a DataFrame. The numbers that pandas gives by default are none."""
    is_default = type(index).__name__ == "RangeIndex" and list(index) == list(range(len(index)))
    return None if is_default else names(index, "table")


def _from_matrix(given: dict[str, Any]) -> dict[str, Any]:
    table = given["table"]
    _refuse_code_keywords(given)
    if "reply" in given or isinstance(given.get("where"), str):
        raise Error("a table states all replies, so it takes no reply, and no formula as where")
    if any(is_path(given.get(key)) for key in ("secrets", "guess_list")):
        raise Error("beside a table, secrets and guess_list must be lists of names")
    if hasattr(table, "columns"):
        for key, own in [("secrets", _labels(table.index)), ("guess_list", _labels(table.columns))]:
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
    return _tabulated(given, secrets, guesses, lambda s, g: row_of[s][column_of[g]])


def _narrowed(given: dict[str, Any]) -> dict[str, Any]:
    """Keeps the secrets of which a function is true, and all the guesses."""
    whole = _load(given, "where", "weights", "guesses")
    secrets, guesses = whole.candidates({}), whole.guesses({})
    if {"reply", "table"} & json.loads(whole.state()[0]).keys():
        return _tabulated(given, secrets, guesses, whole.score)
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
    reply: Callable[[str, str], object],
) -> dict[str, Any]:
    """The keywords for a game whose replies are all written out, as saved files hold a table."""
    if callable(given.get("where")):
        secrets = _kept(secrets, given["where"])
    numbers: dict[str, str] = {}

    def cell(secret: str, guess: str) -> str:
        if secret == guess:
            return "-"
        value = reply(secret, guess)
        if value is None:
            raise Error(f"the secret {secret} has no reply to the guess {guess}")
        return numbers.setdefault(spell(value), str(len(numbers)))

    rows = [" ".join([cell(secret, guess) for guess in guesses]) for secret in secrets]
    table = {"secrets": secrets, "guesses": guesses, "replies": list(numbers), "rows": rows}
    return {key: given[key] for key in _BESIDE_TABLE if key in given} | {"cells": json.dumps(table)}
