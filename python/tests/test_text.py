"""Encodings, decomposed text, and CSV for Excel."""

import pickle
import unicodedata
from pathlib import Path

import pytest

import numball


def test_an_encoding_must_be_named():
    Path("words.txt").write_text("café\nthym\n", encoding="cp1252")
    with pytest.raises(numball.Error, match=r"line 1.*encoding="):
        numball.Game(secrets="words.txt")
    assert numball.Game(secrets="words.txt", encoding="cp1252").candidates() == ["café", "thym"]


def test_decomposed_text_is_composed_unless_it_is_kept():
    words = [unicodedata.normalize("NFD", word) for word in ("사과", "포도")]
    game = numball.Game(secrets=words)
    assert game.after(words[0], (0, 0)).candidates() == ["포도"]
    named = numball.Game(secrets=words, reply=lambda secret, guess: "no")
    assert named.candidates() == ["사과", "포도"]
    kept = numball.Game(secrets=words, keep_decomposed=True)
    assert pickle.loads(pickle.dumps(kept)).candidates() == words


def test_csv_for_excel_is_read_back():
    game = numball.Game(alphabet="0-3")
    best = game.solve()
    best.save("tree.csv", excel=True)
    game.compare().save("rows.csv", excel=True)
    for name in ("tree.csv", "rows.csv"):
        assert '"=""012"""' in Path(name).read_text(encoding="utf-8-sig")
    assert numball.load("tree.csv", game).total == best.total
