"""Costs, several boards and uncertain replies."""

import pickle
from pathlib import Path

import pandas as pd
import pytest

import numball

PAIRS = {"length": 2, "alphabet": "1-4"}
FIBS = {"length": 3, "alphabet": "1-4", "feedback": "positional", "false_tiles": 1}
NUMBERS = [str(number) for number in range(1, 9)]


def digit_sum(guess):
    return sum(map(int, guess))


def pegs(secret, guess):
    strikes = sum(a == b for a, b in zip(secret, guess, strict=True))
    return strikes, len(set(secret) & set(guess)) - strikes


def blurred(secret, guess):
    """Next to the secret, the direction may be wrong."""
    gap = int(secret) - int(guess)
    return {"up", "down"} if abs(gap) == 1 else "up" if gap > 0 else "down"


GAMES = {
    "cost": lambda: numball.Game(**PAIRS, cost="sum(guess)"),
    "boards": lambda: numball.Game(**PAIRS, boards=2),
    "false_tiles": lambda: numball.Game(**FIBS),
    "several_replies": lambda: numball.Game(secrets=NUMBERS, reply=blurred),
}


@pytest.mark.parametrize(
    ("keywords", "objective", "value"),
    [
        ({"length": 2, "alphabet": "1-5", "cost": "sum(guess)"}, "average", 286),
        ({"length": 2, "alphabet": "1-5", "cost": "sum(guess)"}, "depth", 21),
        ({"alphabet": "1-4", "goal": "identify", "cost": digit_sum}, "average", 372),
        ({**PAIRS, "boards": 2}, "average", 492),
        ({**PAIRS, "boards": 2, "reply": pegs}, "average", 492),
        ({**PAIRS, "boards": 2}, "depth", 4),
        (FIBS, "depth", 5),
    ],
)
def test_known_results(keywords, objective, value):
    best = numball.Game(**keywords).solve(objective=objective)
    assert (best.status, best.value) == ("optimal", value)


def test_every_way_to_state_costs_gives_one_game():
    small = {"length": 2, "alphabet": "1-5"}
    costs = {guess: digit_sum(guess) for guess in numball.Game(**small).guesses()}
    Path("costs.txt").write_text("".join(f"{guess} {cost}\n" for guess, cost in costs.items()))
    for way in [
        {"cost": digit_sum},
        {"costs": costs},
        {"costs": "costs.txt"},
        {"costs": pd.Series(costs)},
        {"costs": pd.DataFrame({"guess": list(costs), "cost": list(costs.values())})},
        {"cost": "sum(guess)", "reply": pegs},
        {"cost": digit_sum, "reply": pegs},
        {"cost": "sum(guess)", "reply": "[strikes, balls]", "where": lambda _: True},
    ]:
        game = numball.Game(**small, **way)
        assert (game.cost("25"), game.solve().total_cost) == (7, 286), way


def test_each_board_is_a_game_of_its_own():
    game, plain = numball.Game(boards=3), numball.Game()
    position = game.after("123", [(1, 1), "hit", "0S 3B"]).after("231", ["0,2", None, "hit"])
    assert position == game.after("123 1 1 | hit | 0 3").after("231", "0 2 | - | hit")
    first = plain.after("123 1 1\n231 0 2")
    assert position.boards == [first, plain.after("123 hit"), plain.after("123 0 3\n231 hit")]
    assert position.count() == first.count()
    assert position.next().guess in game.guesses()
    assert plain.boards == [plain]


def test_a_count_beyond_64_bits_is_exact():
    game = numball.Game(boards=9, alphabet="1-7")
    assert game.count() == game.next().count == 210**9


def test_a_set_is_a_choice_of_replies_and_a_tuple_is_one():
    game = GAMES["several_replies"]()
    assert (game.replies(4, 5), game.score(1, 5)) == (["down", "up"], "down")
    assert game.after(5, "up").candidates() == ["4", "6", "7", "8"]
    assert game.split(5) == {"down": 5, "up": 4, "hit": 1}
    rows = [(s, g, own) for s in NUMBERS for g in NUMBERS if s != g for own in game.replies(s, g)]
    frame = pd.DataFrame(rows, columns=["secret", "guess", "reply"])
    cells = [[blurred(secret, guess) for guess in NUMBERS] for secret in NUMBERS]
    for same in [
        numball.Game(table=frame, several_replies=True),
        numball.Game(table=frame, several_replies=True, where=lambda _: True),
        numball.Game(table=cells, secrets=NUMBERS),
    ]:
        assert same.split(5) == game.split(5)
        assert same.solve().worst == game.solve().worst
    assert numball.Game(**PAIRS, reply=lambda s, g: frozenset([pegs(s, g)])).score(12, 21) == "0,2"


@pytest.mark.parametrize("kind", GAMES)
def test_a_tree_is_saved_and_pickled(kind):
    game = GAMES[kind]()
    best = game.solve()
    best.save("tree.json")
    for again in [numball.load("tree.json"), pickle.loads(pickle.dumps(best))]:
        assert again.game == game
        assert (again.total, again.total_cost) == (best.total, best.total_cost)
        assert again.tree.rows() == best.tree.rows()
    frame = pd.DataFrame(best.tree.rows())
    assert (frame["count"][0], frame["depth"].max()) == (game.count(), best.worst - 1)


def test_walking_a_tree_of_boards_gives_its_total():
    game = GAMES["boards"]()
    best, total = game.solve(), 0
    secrets = game.boards[0].candidates()
    for pair in [(a, b) for a in secrets for b in secrets]:
        node, open_ = best.tree, list(pair)
        while node:
            guess, total = node.guess, total + 1
            node = node.after([own and game.replies(own, guess)[0] for own in open_])
            open_ = [None if own == guess else own for own in open_]
        assert open_ == [None, None]
    assert total == best.total


def test_walking_a_tree_of_false_tiles_gives_its_worst_case():
    game = GAMES["false_tiles"]()
    best = game.solve()

    def longest(node, secret):
        replies = game.replies(secret, node.guess) if node else []
        return max((1 + longest(node.after(own), secret) for own in replies), default=0)

    assert max(longest(best.tree, secret) for secret in game.candidates()) == best.worst


@pytest.mark.parametrize(
    ("ask", "cause"),
    [
        (lambda: GAMES["boards"]().candidates(), "boards"),
        (lambda: GAMES["boards"]().split("12"), "boards"),
        (lambda: GAMES["boards"]().after("12", ["hit"]), "board"),
        (lambda: GAMES["boards"]().solve().tree.after("1 1 | hit"), "no candidate gives"),
        (lambda: GAMES["false_tiles"]().score("123", "124"), "false_tiles"),
        (lambda: numball.Game(**PAIRS, reply=lambda s, g: set()), "has no reply to the guess"),
        (lambda: numball.Game(**FIBS, reply=pegs), "false.tiles"),
        (lambda: numball.Game(table=[[0], [1]], false_tiles=1), "false.tiles"),
        (lambda: numball.Game(cost=digit_sum, costs={"123": 2}), "not both"),
        (lambda: numball.Game(costs=[1, 2]), "costs must be a path, a dict"),
        (lambda: numball.Game(weights=["12", "13"]), "weights must be a path, a dict"),
        (lambda: numball.Game(cost=lambda guess: 0.5), "the cost of 123 must be a whole number"),
        (lambda: numball.Game(secrets=NUMBERS, reply=blurred, boards=2), "boards"),
    ],
)
def test_a_mistake_is_named(ask, cause):
    with pytest.raises(numball.Error, match=cause):
        ask()


@pytest.mark.parametrize("kind", GAMES)
def test_what_is_only_for_plain_games_is_refused_by_name(kind):
    game = GAMES[kind]()
    for ask in [
        game.compare,
        game.duel,
        game.equilibrium,
        game.static,
        lambda: game.solve(strategy=lambda position: position.guesses()[0]),
        lambda: game.solve(certificate="proof.cert"),
    ]:
        with pytest.raises(numball.Error, match=kind.replace("_", ".")):
            ask()
