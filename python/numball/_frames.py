"""Reads a DataFrame as the sheet that it stands for. pandas itself is never imported."""

from __future__ import annotations

import csv
import io
from collections.abc import Callable
from dataclasses import dataclass
from typing import Any


@dataclass
class Sheet:
    """What a file would hold."""

    text: str


def is_frame(value: object) -> bool:
    return hasattr(value, "columns") and hasattr(value, "to_numpy")


def labels(index: Any) -> list[str] | None:
    """The names on one side of a frame. The row numbers that pandas gives by default are none."""
    is_default = type(index).__name__ == "RangeIndex" and list(index) == list(range(len(index)))
    return None if is_default else [str(label) for label in index]


def row_names(frame: Any) -> list[str] | None:
    """The names of a frame's rows. Numbers that only sorting or filtering has left are none."""
    names, columns = labels(frame.index), labels(frame.columns) or []
    is_plain = not any(frame.index.names) and frame.index.dtype.kind in "iu"
    has_text = not all(head.lstrip("-").isdigit() for head in columns)
    return None if is_plain and has_text else names


def has_secret_column(frame: Any) -> bool:
    """Whether a column names the secrets, as when a table's file was read with no `index_col`."""
    heads = {str(head).strip().lower() for head in [*frame.index.names, *frame.columns]}
    return not heads.isdisjoint({"secret", "secrets", "unnamed: 0"})


def as_sheet(frame: Any, spell: Callable[[Any], str]) -> Sheet:
    """The frame as CSV. Its index is a column too, if it has a name or holds text."""
    if any(frame.index.names) or frame.index.dtype.kind not in "iu":
        frame = frame.reset_index()
    text = io.StringIO()
    writer = csv.writer(text)
    if heads := labels(frame.columns):
        writer.writerow("" if head == "Unnamed: 0" else head for head in heads)
    for row, gaps in zip(frame.to_numpy(dtype=object), frame.isna().to_numpy(), strict=True):
        writer.writerow("" if gap else spell(cell) for cell, gap in zip(row, gaps, strict=True))
    return Sheet(text.getvalue())
