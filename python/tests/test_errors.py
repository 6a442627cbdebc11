"""Bad input raises `numball.Error`, in Python's terms."""

import random

import pytest

import numball
from numball import Game


@pytest.mark.parametrize(
    ("call", "words"),
    [
        (lambda: Game(length=-1), "length cannot be `-1`"),
        (lambda: Game(length=2.5), "length cannot be `2.5`"),
        (lambda: Game(length=10**30), "too large"),
        (lambda: Game(length=10), 'repeats="all"'),
        (lambda: Game(feedback="positionl"), "did you mean `positional`"),
        (lambda: Game("wordle"), 'guess_list=FILE with feedback="positional"'),
        (lambda: Game(secrets="absent.txt"), "absent.txt"),
        (lambda: Game(secrets=3.5), "secrets must be"),
        (lambda: Game(weights={"123": -1}), "weights: "),
        (lambda: Game(reply="strikes +"), "formula"),
        (lambda: Game(reply=lambda secret, guess: None), "has no reply"),
        (lambda: Game(where=lambda secret: False), "false of every secret"),
        (lambda: Game(table=[[0, 1], [0]]), "2 rows of 2 replies"),
        (lambda: Game(table=[[0], [0]]), "s0"),
        (lambda: Game(table=[[1], [1.0]]), "s0"),
        (lambda: Game(table=[[0], [float("nan")]]), "a reply is a number"),
        (lambda: Game(table={"ab": {"x": 1}}), "table must be"),
        (lambda: Game(table=[[0], [1]], length=7), "length has no meaning"),
        (lambda: Game(reply=lambda secret, guess: object()), "a reply is a number"),
        (lambda: Game().solve(strategy=lambda position: None), "must return a guess"),
        (lambda: numball.sweep([]), "empty"),
        (lambda: Game(table=7), "table must be"),
        (lambda: Game().after("012", "1 1"), 'rules="baseball-zero"'),
        (lambda: Game().after(123), "a guess and its reply"),
        (lambda: Game().solve(objective="within"), "max_guesses=N"),
        (lambda: Game().solve(rival=[1, 2]), 'objective="race"'),
        (lambda: Game().solve(time_limit=float("nan")), "time_limit"),
        (lambda: Game().solve(threads=0), "threads"),
        (lambda: Game().solve(memory="lots"), "memory"),
        (lambda: Game().solve(progress="yes"), "progress must be"),
        (lambda: Game().solve(strategy=lambda position: "999"), "the strategy's guess"),
        (lambda: Game().solve(strategy=lambda position: "123"), "never ends"),
        (lambda: Game().solve(certificate="no/such/folder"), "does not exist"),
        (lambda: Game().solve().save("tree.pdf"), "extension"),
        (lambda: Game().solve(max_guesses=2).save("tree.json"), "no tree"),
        (lambda: Game(length=15, repeats="all").solve(), "a smaller length"),
        (lambda: Game(length=15, repeats="all").candidates(), "limit"),
        (lambda: Game(weights={"123": 2}).equilibrium(), '`solve` with objective="average"'),
        (lambda: numball.sweep(table=[[0], [1]]), "make a Game of it"),
        (lambda: Game(reply=lambda secret, guess: random.random() < 0.5), "not on chance"),
        (lambda: Game().after("1\x1b3", "1 1"), "\\u001b"),
        (lambda: numball.check("absent"), "absent"),
        (lambda: numball.load(3), "path must be"),
    ],
)
def test_the_message_names_the_cause(call, words):
    with pytest.raises(numball.Error) as caught:
        call()
    assert words in str(caught.value)
    assert "--" not in str(caught.value)
    assert isinstance(caught.value, ValueError)


def test_an_unknown_keyword_is_a_type_error():
    with pytest.raises(TypeError, match="lenght"):
        numball.sweep(lenght=[2, 3])


def test_a_warning_names_the_callers_line():
    with pytest.warns(UserWarning, match="objective is for") as caught:
        Game(alphabet="1-4").solve(strategy="first", objective="average")
    assert caught[0].filename == __file__
