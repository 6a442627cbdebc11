"""The table of cases in `tests/cases`, which the command's tests run too."""

import inspect
import shlex
import subprocess
import sys
import warnings
from pathlib import Path

import pytest
import tomllib

import numball

FILES = sorted((Path(__file__).parents[2] / "tests/cases").glob("*.toml"))
CASES = [case for file in FILES for case in tomllib.loads(file.read_text("utf-8"))["case"]]
SWITCHES = {
    "all_best",
    "list",
    "steps",
    "exact",
    "excel",
    "keep_decomposed",
    "several_replies",
    "optimal",
}
REPEATED = {"clue", "first", "guess", "out", "pattern", "without"}


def parsed(line):
    """The command, its positional arguments and its keywords."""
    (command, *words), positional, keywords = shlex.split(line), [], {}
    while words:
        word = words.pop(0)
        if not word.startswith("--"):
            positional.append(word)
            continue
        key, has_value, value = word[2:].partition("=")
        key = key.replace("-", "_")
        value = value if has_value else key in SWITCHES or words.pop(0)
        keywords[key] = [*keywords.get(key, []), value] if key in REPEATED else value
    return command, positional, keywords


def answer(line):
    """Asks through the package's documented names, and gives the keys of the command's JSON."""
    command, positional, keywords = parsed(line)
    rules = {
        key: keywords.pop(key)
        for key in inspect.signature(numball.Game).parameters
        if key in keywords
    }
    outputs, clues = keywords.pop("out", []), keywords.pop("clue", [])
    tree = positional.pop(0) if command == "verify" else keywords.pop("tree", None)
    game = numball.Game(**rules)
    if command == "next" and tree:
        game = numball.load(tree, game if rules else None).game
        keywords["tree"] = tree
    if command not in ("score", "check"):
        clues = [Path(name).read_text("utf-8-sig") for name in positional] + clues
    game = game.after("\n".join(clues)) if clues else game
    if command == "count":
        lies = int(keywords.get("lies", 0))
        return {"count": game.count(lies=lies)} | (
            {"candidates": game.candidates(lies=lies)} if "list" in keywords else {}
        )
    if command == "score":
        return {"reply": game.score(*positional)}
    if command == "rules":
        return {"secrets": game.count(), "guesses": len(game.guesses())}
    if command == "verify":
        return numball.verify(tree, game if rules or clues else None).to_dict()
    if command == "check":
        return numball.check(*positional, game if rules or clues else None, **keywords).to_dict()
    result = getattr(game, command)(**keywords)
    for path in outputs:
        result.save(path)
    return result.to_dict()


@pytest.mark.parametrize("case", CASES, ids=lambda case: case["why"])
def test_python_answers_as_the_command_does(case):
    files = case.get("files", {})
    for name, text in files.items():
        Path(name).write_bytes(text.encode())
    for line in case.get("before", []):
        subprocess.run([sys.executable, "-m", "numball", *shlex.split(line)], check=True)
    with warnings.catch_warnings(record=True) as warned:
        warnings.simplefilter("always")
        if "error" in case or case.get("exit"):
            with pytest.raises(numball.Error) as caught:
                answer(case["run"])
            assert case.get("error", "") in str(caught.value)
        else:
            found, expected = answer(case["run"]), case.get("expected", {})
            assert {key: found[key] for key in expected} == expected
    assert case.get("warning", "") in "\n".join(str(own.message) for own in warned)
    assert {name: Path(name).read_bytes().decode() for name in files} == files
