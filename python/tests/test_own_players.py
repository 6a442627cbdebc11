"""Walking a tree, named strategies, programs under the judge, and the words of the options."""

import pickle
import sys
from pathlib import Path
from typing import get_args

import pytest

import numball
from numball import Game, Strategy, _options

SMALL = Game(length=2, alphabet="1-4")
LOWEST = Strategy("lowest", lambda position: position.candidates()[0])


@pytest.mark.parametrize(
    "game", [SMALL, Game(alphabet="1-5", goal="identify").after("123 0 2"), Game(table=[[0], [1]])]
)
def test_the_candidates_of_a_node_are_the_secrets_that_come_there(game):
    tree, visitors = game.solve().tree, {}
    for secret in game.candidates():
        node = tree
        while node:
            visitors.setdefault(node, []).append(secret)
            node = node.guess and node.after(game.score(secret, node.guess))
    assert {node: node.candidates for node in tree.walk()} == visitors
    assert [row["count"] for row in tree.rows()] == [len(visitors[own]) for own in tree.walk()]


def test_a_node_takes_a_reply_in_any_notation():
    tree = Game().solve().tree
    for reply in ["1S 1B", "1A1B", "1스트라이크 1볼", (1, 1), "1 1"]:
        assert tree.after(reply) is tree.replies["1,1"]
    assert tree.after("3S") is None
    with pytest.raises(numball.Error, match="no candidate"):
        tree.after("0S 3B").after("0S 0B")
    assert tree.after("1 1").position.next().count == 36


def test_a_tree_with_lies_keeps_the_candidates_that_may_lie():
    tree = Game(length=1, alphabet="1-3").solve(lies=1).tree
    assert tree.after("hit").candidates == ["1", "2", "3"]
    assert all(own.candidates == [own.secret] for own in tree.walk() if own.secret)


def test_rows_link_each_node_to_its_parent():
    best = SMALL.solve()
    nodes, rows = list(best.tree.walk()), best.tree.rows()
    assert all(nodes[row["parent"]].replies[row["reply"]] is nodes[row["node"]] for row in rows[1:])
    assert pickle.loads(pickle.dumps(best)).tree.rows() == rows


def test_own_strategies_meet_each_question_of_a_sweep():
    rows = numball.sweep(length=2, alphabet="1-4", strategy=LOWEST, max_guesses=[2, 4], first=[43])
    assert [(row["name"], row["first_guess"]) for row in rows] == [
        ("max-guesses=2, first=43", None),
        ("max-guesses=4, first=43", "43"),
    ]
    with pytest.raises(numball.Error, match="max_guesses is empty"):
        numball.sweep(max_guesses=[])


def test_a_node_is_no_solution():
    node = SMALL.solve().tree
    for ask, key in [(SMALL.solve, "start_from"), (SMALL.review, "tree"), (SMALL.next, "tree")]:
        with pytest.raises(numball.Error, match=f"{key} takes a solution"):
            ask(**{key: node})


def test_a_sweep_takes_named_strategies_and_has_a_column_for_each_axis():
    rows = numball.sweep(length=2, leading_zero=["all", "none"], alphabet=["0-3"], strategy=LOWEST)
    assert [(row["leading_zero"], row["alphabet"], row["strategy"]) for row in rows] == [
        ("all", "0-3", "lowest"),
        ("none", "0-3", "lowest"),
    ]
    rows = numball.sweep([SMALL, Game()], strategy=["first", LOWEST])
    assert [row["strategy"] for row in rows] == ["first", "lowest"] * 2
    assert (rows[0]["total"], rows[3]["total"]) == (rows[1]["total"], 2450)
    assert "lowest" in str(rows)
    for strategies in [[LOWEST, LOWEST], [Strategy("optimal", LOWEST)]]:
        with pytest.raises(numball.Error, match="name"):
            numball.sweep([SMALL], strategy=strategies)


@pytest.mark.filterwarnings("ignore")
def test_a_question_that_one_game_refuses_costs_only_its_cell():
    games = [Game(length=1, alphabet="12"), Game(length=1, alphabet="1", goal="identify")]
    rows = numball.sweep(games, first="1", strategy=["first", LOWEST])
    assert [row["total"] for row in rows] == [3, 3, None, None]
    assert rows[2]["error"] == rows[3]["error"]
    with pytest.raises(ZeroDivisionError):
        numball.sweep(games, strategy=lambda _: 1 / 0)


def test_a_program_is_judged_and_its_tree_reviewed():
    game = Game(length=1, alphabet="1-3", weights={"1": 1, "2": 1, "3": 10})
    game.solve(strategy=LOWEST).save("lowest.py")
    judged = game.judge([sys.executable, Path("lowest.py")], turn_limit=600, game_limit=600)
    assert (judged.total, judged.optimum, judged.failures, judged.lies) == (33, 15, [], None)
    assert game.review(tree=judged).lost == 33 - 15
    with pytest.raises(numball.Error, match="an input"):
        judged.save("lowest.py")

    failed = game.judge([sys.executable, "-c", "1 / 0"], turn_limit=600, game_limit=600)
    assert (failed.total, failed.tree, failed.failures[0]["secret"]) == (None, None, "1")
    assert "ZeroDivisionError" in failed.failures[0]["stderr"]


@pytest.mark.parametrize(
    ("words", "ask"),
    [
        (_options.StrategyName, lambda word: SMALL.solve(strategy=word)),
        (_options.Objective, lambda word: SMALL.solve(objective=word)),
        (_options.Ties, lambda word: SMALL.duel(ties=word)),
        (_options.Scope, lambda word: Game(repeats=word)),
        (_options.Guesses, lambda word: Game(guesses=word)),
        (_options.Goal, lambda word: Game(goal=word)),
        (_options.Feedback, lambda word: Game(feedback=word)),
        (_options.Notation, lambda word: Game(notation=word)),
    ],
)
def test_each_literal_has_the_words_that_numball_takes(words, ask):
    with pytest.raises(numball.Error) as refusal:
        ask("?")
    assert str(refusal.value).endswith("choices are: " + ", ".join(get_args(words)))
