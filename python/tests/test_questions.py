"""Each question gives what the command gives."""

import json
import pickle
import subprocess
import sys
from fractions import Fraction
from pathlib import Path

import pandas as pd
import pytest

import numball

SMALL = numball.Game(alphabet="1-5")


def command(*arguments):
    return subprocess.run(
        [sys.executable, "-m", "numball", *arguments], capture_output=True, text=True, check=False
    )


@pytest.mark.parametrize(
    ("question", "keywords"),
    [
        ("solve", {}),
        ("solve", {"objective": "depth"}),
        ("solve", {"objective": "last"}),
        ("solve", {"objective": "average", "first": "123"}),
        ("solve", {"objective": "within", "max_guesses": 3}),
        ("solve", {"objective": "race", "rival": "random", "ties": "first"}),
        ("solve", {"max_guesses": 2}),
        ("solve", {"strategy": "entropy"}),
        ("solve", {"lies": 1, "strategy": "minimax"}),
        ("next", {"top": 2}),
        ("next", {"lies": 1}),
        ("compare", {}),
        ("equilibrium", {}),
        ("duel", {"ties": "split"}),
        ("static", {}),
        ("static", {"size": 2}),
        ("static", {"guess": "123"}),
    ],
)
def test_a_result_has_the_commands_json(question, keywords):
    flags = [f"--{key.replace('_', '-')}={value}" for key, value in keywords.items()]
    printed = command(question, "--alphabet=1-5", "--threads=1", "--json", *flags)
    result = getattr(SMALL, question)(threads=1, **keywords)
    assert result.to_dict() == json.loads(printed.stdout)
    assert len(repr(result)) < 100
    assert "<dt>Game</dt>" in result._repr_html_()
    assert pickle.loads(pickle.dumps(result)).to_dict() == result.to_dict()


def test_the_command_keeps_its_exit_codes():
    codes = [command(*line.split()).returncode for line in ["solve --max-guesses 2", "nonsense"]]
    assert codes == [1, 2]


def test_a_position_does_not_change():
    start = numball.Game()
    position = start.after("123", "1S 1B")
    assert (start.count(), position.count(), position.count(lies=1)) == (504, 36, 504)
    assert position == start.after("123 1스트라이크 1볼") == start.after(123, (1, 1))
    assert position.review().to_dict()["moves"][0]["after"] == len(position.candidates())
    with pytest.warns(UserWarning, match="should have said"):
        assert position.after("123", "0 0").count() == 0
    with pytest.raises(numball.Error, match="No secret fits"):
        position.after("123", "0 0").solve()


def test_a_word_may_be_outside_the_lists():
    game = numball.Game(secrets=["batch", "match"], guess_list=["patch"], feedback="positional")
    with pytest.warns(UserWarning, match="`adieu` is in neither list"):
        position = game.after("ADIEU", "YBBBB")
    assert (position.clues, position.solve().total) == ([("adieu", "YBBBB")], 3)
    assert pickle.loads(pickle.dumps(position)) == position
    position = position.after("batch BGGGG\nmatch BGGGG")
    with pytest.warns(UserWarning, match="patch fits every clue"):
        assert position.count() == 0
    with pytest.raises(numball.Error, match="patch fits every clue"):
        position.next()


@pytest.mark.parametrize("extension", ["json", "csv", "txt", "html", "svg", "dot"])
def test_a_tree_is_saved_as_the_command_saves_it(folder, extension):
    pickle.loads(pickle.dumps(SMALL.solve())).save(f"ours.{extension}")
    command("solve", "--alphabet=1-5", f"--out=theirs.{extension}")
    assert len({(folder / f"{name}.{extension}").read_bytes() for name in ["ours", "theirs"]}) == 1


def test_saved_files_are_verified(folder):
    best = SMALL.solve(first=["123", "345"])
    for name in ["t.json", "t.csv"]:
        best.save(name)
        assert numball.load(name, SMALL).tree.to_dict() == best.tree.to_dict()
    assert numball.load("t.json").game == SMALL
    assert SMALL.compare(best)[-1]["total"] == best.total
    for mixed in [SMALL.equilibrium(), SMALL.duel()]:
        mixed.save("mix.json")
        assert numball.verify("mix.json").value == mixed.value
        assert isinstance(mixed.value, Fraction)
    wrong = (folder / "t.json").read_text().replace(f'"total":{best.total}', '"total":1')
    (folder / "t.json").write_text(wrong)
    with pytest.raises(numball.Refused, match="total"):
        numball.verify("t.json")


def test_a_certificate_is_checked(folder):
    best = SMALL.solve(certificate="c", checkpoint="k")
    assert numball.check("c").value == SMALL.solve(checkpoint="k").total == best.total
    (folder / "c").write_text((folder / "c").read_text().replace('"1-5"', '"1-6"'))
    with pytest.raises(numball.Refused):
        numball.check("c")


def test_a_checkpoint_of_a_faulty_revision_gives_a_warning(folder, monkeypatch):
    sample = Path(__file__).parents[2] / "tests/data/version-1/checkpoint"
    (folder / "k").write_bytes(sample.read_bytes())
    monkeypatch.setenv("NUMBALL_FAULTY_REVISIONS", "1")
    with pytest.warns(UserWarning, match="revision 1"):
        best = numball.Game("mastermind").solve(objective="average", checkpoint="k")
    assert best.total == 5625


def test_tables_go_into_pandas(folder):
    rows = numball.sweep(length=range(1, 3), alphabet="1-4", strategy=["optimal", "first"])
    assert list(pd.DataFrame(rows)["length"]) == [1, 1, 2, 2]
    assert "entropy" in set(pd.DataFrame(SMALL.compare())["name"])
    assert [row["secrets"] for row in numball.sweep([SMALL, numball.Game()])] == [60, 504]
    assert "error" in numball.sweep(length=[3], alphabet="1-2")[0]
    pickle.loads(pickle.dumps(rows)).save("rows.md")
    assert "first" in (folder / "rows.md").read_text()


def test_a_game_is_pickled_with_its_way_of_reading_clues():
    game = pickle.loads(pickle.dumps(numball.Game("mastermind").after("1122", "1b 0w")))
    assert (game.count(), game.after("1344", "2B").clues[1]) == (256, ("1344", "2,0"))
    assert repr(game).startswith("<Game Mastermind")


def test_earlier_replies_say_what_a_bare_b_means():
    assert numball.Game().after("123", "1B 1C").after("456", "1B").count() == 6


def test_a_saved_file_does_not_replace_an_input(folder):
    (folder / "codes.csv").write_text("12\n13\n21\n")
    game = numball.Game(secrets="codes.csv")
    for result in [game.solve(), game.compare()]:
        with pytest.raises(numball.Error, match="overwrite an input"):
            result.save("codes.csv")


def test_a_game_that_the_last_release_pickled_opens():
    rules = '{"length": 4, "alphabet": "1-6", "repeats": "all"}'
    game = numball.Game.__new__(numball.Game)
    game.__setstate__((rules, ["mastermind", None, "Mastermind"], []))
    assert game.after("1123 2B").count() == 105


def test_a_node_that_the_last_release_pickled_opens():
    tree = SMALL.solve().tree
    state = pickle.dumps({"_node": tree.to_dict(), "guess": tree.guess, "secret": None}, 0)
    node = pickle.loads(b"\x80\x02cnumball._solution\nNode\n)\x81" + state[:-1] + b"b.")
    assert [repr(own) for own in node.walk()] == [repr(own) for own in tree.walk()]
    assert node.replies.keys() == tree.replies.keys()
    with pytest.raises(numball.Error, match="without its game"):
        node.rows()
    reply, below = next(iter(tree.replies.items()))
    assert pickle.loads(pickle.dumps(below)).clues == [(tree.guess, reply)]
