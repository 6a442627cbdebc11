"""Changes to a certificate, as in the Rust checker's tests. Each works on the lines in place."""

from collections.abc import Iterator
from copy import deepcopy
from random import Random
from typing import Any

# The lines of a certificate, without the last, which only counts them.
Lines = list[dict[str, Any]]

FIGURES = ["total", "worst", "value", "average", "histogram", "first_guess"]


def lemmas(lines: Lines) -> list[dict[str, Any]]:
    return [line["lemma"] for line in lines if "lemma" in line]


def moves(lines: Lines) -> list[dict[str, Any]]:
    return [line["move"] for line in lines if "move" in line]


def without_tree(lines: Lines) -> Lines:
    """A true claim: the bounds alone."""
    lines = [deepcopy(line) for line in lines if "move" not in line]
    summary = lines[0]["summary"]
    if summary["objective"] in ("worst", "last") and summary["worst"]:
        summary["max_guesses"] = summary["worst"]
    summary.update(dict.fromkeys(FIGURES), status="unknown")
    return lines


def overstate(lines: Lines, random: Random) -> None:
    """Claims a bound that is one better than the optimum, and raises lemmas to match."""
    summary = lines[0]["summary"]
    summary["status"] = "bounded"
    is_gain = summary["objective"] in ("within", "race")
    if summary["objective"] == "depth" or random.random() < 0.25 or summary["bound"] < is_gain:
        summary["worst_bound"] = summary["worst"] + 1
        return
    summary["bound"] += -1 if is_gain else 1
    if {"proof": "value"} not in lines:
        lines += [{"proof": "value"}, {"lemma": {"bound": 0}}]
    chance = random.choice([0, 0.5, 1])
    for number, lemma in enumerate(lemmas(lines[lines.index({"proof": "value"}) :])):
        lemma["bound"] += number == 0 or random.random() < chance


def tamper(lines: Lines, random: Random) -> None:
    """Changes one lemma, or drops the last line."""
    every, codes = lemmas(lines), sorted({move["guess"] for move in moves(lines)})
    if not every or not codes:
        return
    lemma = random.choice([every[0], random.choice(every)])
    old, length = sorted(set("".join(codes))), len(codes[0])
    symbols = "".join(map("".join, zip(old, random.sample(old, len(old)), strict=True)))
    renaming = {"places": random.sample(range(length), length), "symbols": [symbols]}
    use = {"lemma": random.randrange(len(every))}
    match random.randrange(8):
        case 0 | 1:
            lemma.setdefault("symmetries", []).append(renaming)
        case 2:
            lemma.setdefault("uses", []).append(use)
        case 3:
            lemma.setdefault("uses", []).append({**use, "renaming": renaming})
        case 4:
            lemma["uses"] = []
        case 5:
            lemma["bound"] = max(0, lemma["bound"] + random.randint(-2, 2))
        case 6 if "after" in lemma:
            lemma["only"] = [code for code in codes if random.random() < 0.5]
        case _:
            lines.pop()


def freed(lines: Lines) -> Iterator[Lines]:
    """The same evidence for a question with more strategies, whose optimum may be better."""
    for part, keys in [
        ("summary", ["fixed_first", "opening"]),
        ("summary", ["max_guesses"]),
        ("rules", ["guesses"]),
        ("rules", ["weights"]),
    ]:
        if lines[0][part].get(keys[0]) not in (None, "any"):
            copy = deepcopy(lines)
            copy[0][part] = {key: own for key, own in copy[0][part].items() if key not in keys}
            yield copy
    rules = lines[0]["rules"]
    wider = {"repeats": "guesses"} if rules.get("repeats") == "none" else {}
    if "secrets" in rules:
        more = {a + b + c for a in "abcd" for b in "abcd" for c in "abcd"} - {*rules["secrets"]}
        wider = {"guess-list": sorted(more)}
    if wider:
        yield [{**lines[0], "rules": {**rules, **wider}}, *lines[1:]]


def misreported(lines: Lines) -> Iterator[Lines]:
    """Summaries and trees that do not agree. The tree must have a move."""
    summary = lines[0]["summary"]
    for change in [
        *({key: summary[key] + 1} for key in ["secrets", "total", "worst", "value"]),
        *({key: None} for key in FIGURES),
        {"average": summary["average"] + 1e-8},
        {"histogram": [*summary["histogram"], 0]},
        {"histogram": [summary["histogram"][0] + 1, *summary["histogram"][1:]]},
        {"first_guess": summary["first_guess"] + "1"},
        {"status": "unknown"},
        {"status": "infeasible"},
        {"bound": None},
        {"objective": "average", "max_guesses": summary["worst"] - 1},
    ]:
        yield [{**lines[0], "summary": {**summary, **change}}, *lines[1:]]
    count = len(moves(lines))
    yield lines[:count] + lines[count + 1 :]
    for reply in ["hit", "9,9"]:
        stray = {"parent": count - 1, "reply": reply, "guess": summary["first_guess"]}
        yield [*lines[: count + 1], {"move": stray}, *lines[count + 1 :]]
