"""Rules, conditions and strategies as Python functions, and tables as arrays."""

import pickle
import traceback
from pathlib import Path

import numpy as np
import pandas as pd
import pytest

import numball


def pegs(secret, guess):
    strikes = sum(a == b for a, b in zip(secret, guess, strict=True))
    return strikes, len(set(secret) & set(guess)) - strikes


def test_a_function_gives_the_game_that_a_formula_gives():
    own, built_in = numball.Game(alphabet="1-5", reply=pegs), numball.Game(alphabet="1-5")
    assert own.solve().total == built_in.solve().total
    assert own.after("123", (1, 1)).candidates() == built_in.after("123 1 1").candidates()
    assert pickle.loads(pickle.dumps(own.after("123", "1,1"))) == own.after("123", "1,1")


@pytest.mark.parametrize("reply", [None, pegs, "[strikes, balls]"])
def test_a_condition_keeps_all_guesses(reply):
    is_even = {"where": lambda secret: int(secret) % 2 == 0, "reply": reply}
    own = numball.Game(alphabet="1-5", **is_even)
    formula = numball.Game(alphabet="1-5", where="number(secret) % 2 == 0")
    assert (own.candidates(), own.guesses()) == (formula.candidates(), formula.guesses())
    assert own.solve().total == formula.solve().total


def test_a_table_may_be_lists_an_array_or_a_frame():
    numbers = np.arange(1, 8)
    higher = numbers[:, None] > numbers
    frame = pd.DataFrame(higher, index=numbers, columns=numbers)
    games = [numball.Game(table=rows, secrets=numbers) for rows in [higher, higher.tolist()]]
    assert games[0] == games[1] == numball.Game(table=frame)
    assert (games[0].solve().total, games[0].after(4, True).candidates()) == (17, ["5", "6", "7"])
    assert numball.Game(table=higher).rules["goal"] == "identify"
    assert numball.Game(table=pd.DataFrame(higher)) == numball.Game(table=higher)


def test_a_frame_means_what_its_file_means():
    coins = Path(__file__).parents[2] / "configs/tables/twelve-coins.csv"
    for frame in [pd.read_csv(coins), pd.read_csv(coins, index_col=0)]:
        assert numball.Game(table=frame) == numball.Game(table=coins)
    words = pd.DataFrame({"word": ["cat", "dog", "cow"]})
    assert numball.Game(secrets=words).candidates() == ["cat", "cow", "dog"]
    animals = pd.DataFrame({"animal": ["owl", "cat"], "flies": ["yes", "no"]})
    for frame in [animals, animals.sort_values("animal")]:
        with pytest.raises(numball.Error, match="may name the secrets"):
            numball.Game(table=frame)


def test_lists_and_weights():
    game = numball.Game(secrets=["12", "21", "13"], weights={"21": np.int64(10)})
    assert game.solve(objective="average").first_guess == "21"


def test_a_strategy_sees_the_whole_position():
    game = numball.Game(alphabet="1-5")

    def smallest_largest_part(position):
        return min(position.candidates(), key=lambda guess: max(position.split(guess).values()))

    own = game.solve(strategy=smallest_largest_part)
    same = numball.Game(alphabet="1-5", guesses="consistent").solve(strategy="minimax")
    assert (own.total, own.status, own.strategy) == (
        same.total,
        "heuristic",
        "smallest_largest_part()",
    )
    looking_ahead = game.solve(strategy=lambda position: position.next(objective="average").guess)
    assert looking_ahead.total == game.solve(objective="average").total


@pytest.mark.parametrize(
    "use",
    [
        lambda function: numball.Game(reply=function),
        lambda function: numball.Game(where=function),
        lambda function: numball.Game().solve(strategy=function),
        lambda function: numball.Game().solve(progress=function),
    ],
)
def test_an_exception_arrives_unchanged(use):
    mine = LookupError("mine")

    def failing(*_):
        raise mine

    with pytest.raises(LookupError) as caught:
        use(failing)
    assert caught.value is mine
    assert traceback.extract_tb(mine.__traceback__)[-1].name == "failing"
