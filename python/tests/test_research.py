"""Trees to start from and to follow, sweeps of the question, and reproducing what was saved."""

from pathlib import Path

import pytest

import numball


def test_a_solution_is_started_from_and_followed_up_to_symmetry():
    game = numball.Game()
    best = game.solve()
    assert game.solve(start_from=best, time_limit=0).total == 2337
    assert game.after("456 0 0").next(tree=best).guess == "123"
    best.save("best.json")
    game.solve(start_from="best.json").save("best.json")


def test_a_table_is_certified_and_reproduced():
    rows = numball.sweep(
        alphabet="1-5", objective="average", max_guesses=[2, None], certificates="proofs"
    )
    assert [row["status"] for row in rows] == ["infeasible", "optimal"]
    files = [row["certificate"]["file"] for row in rows]
    assert [row["status"] for row in numball.check(files)] == ["infeasible", "optimal"]
    assert numball.check(files[:1])[0]["file"] == files[0]
    rows.save("chart.bare.svg")
    rows.save("table.tex")
    assert [row["verdict"] for row in numball.reproduce("table.tex")] == ["same", "same"]
    table = Path("table.tex")
    table.write_text(table.read_text("utf-8").replace("196", "195", 1), "utf-8")
    with pytest.raises(numball.Refused, match="edited"):
        numball.reproduce(table)


def test_a_list_inside_first_is_an_opening():
    rows = numball.sweep(length=2, alphabet="1-5", first=[["12", 34], "12"])
    assert [row["first"] for row in rows] == [["12", 34], "12"]
    assert (rows[0]["opening"], rows[1]["fixed_first"]) == (["12", "34"], "12")
    with pytest.raises(numball.Error, match="list of lists"):
        numball.sweep(max_guesses=[[4, 5]])


def test_a_game_supplies_the_weights_that_a_table_withholds():
    game = numball.Game(length=1, weights={"1": 77})
    numball.sweep([game]).save("table.tex")
    with pytest.warns(match="digest"):
        assert numball.reproduce("table.tex")[0]["verdict"] == "not-checked"
    assert numball.reproduce("table.tex", game)[0]["verdict"] == "same"
    Path("paper.tex").write_text("My paper", "utf-8")
    with pytest.raises(numball.Error, match="did not write"):
        game.compare().save("paper.tex")
