"""Small games and questions of every kind that the verified checker covers, as flags of `solve`."""

from itertools import product
from pathlib import Path
from random import Random

FEEDBACKS = [
    *("multiset", "per-guess", "per-secret", "all-pairs"),
    *("exact-only", "shared-only", "positional"),
]
OBJECTIVES = ["average", "worst", "depth", "last", "within", "race"]

# These are large enough to need symmetries, renamed lemmas and `only`.
RICH = [
    "--alphabet 1-6 --objective average",
    "--length 2 --alphabet 1-8 --objective average",
    "--length 6 --alphabet 12 --repeats all --feedback exact-only --objective average",
    "--alphabet 1-7 --feedback positional --objective depth",
    "--alphabet 1-6 --feedback positional --objective average",
    "--alphabet 1-7 --guesses consistent",
    "--alphabet 0-6 --leading-zero none --goal identify",
    "--alphabet 1-5 --repeats all --first 112 --first 334 --objective last",
    "--alphabet 1-6 --objective race --rival 1,5,30,60,24",
    "--alphabet 1-7 --max-guesses 4",
    "--length 2 --alphabet 🍎🍌가나다 --objective within --max-guesses 3",
]

NOT_COVERED = [
    "--alphabet 1-4 --feedback positional --guesses hard",
    "--length 1 --reply sign(sum(secret)-sum(guess))",
    "--length 2 --where sum(secret)==9",
]


def saved(path: Path, lines: list[str]) -> str:
    path.write_text("\n".join(lines) + "\n", encoding="utf-8")
    return str(path)


def table(random: Random, folder: Path) -> tuple[list[str], list[str]]:
    secrets = [f"s{number}" for number in range(random.randint(3, 12))]
    guesses = [f"question {number}" for number in range(random.randint(4, 7))]
    guesses += random.choice([[], secrets[:2], secrets, secrets])
    replies = ["no", "yes", "maybe"][: random.randint(2, 3)]
    rows = [
        f"{secret},{guess},{'hit' if secret == guess else random.choice(replies)}"
        for secret, guess in product(secrets, guesses)
    ]
    return ["--table", saved(folder / "table.csv", ["secret,guess,reply", *rows])], secrets


def listed(random: Random, folder: Path) -> tuple[list[str], list[str]]:
    codes = random.sample(["".join(code) for code in product("abcd", repeat=3)], 30)
    secrets = codes[: random.randint(4, 20)]
    flags = ["--secrets", saved(folder / "secrets.txt", secrets)]
    if random.random() < 0.6:
        flags += ["--guess-list", saved(folder / "guesses.txt", codes[20:])]
    return [*flags, "--feedback", random.choice(FEEDBACKS)], secrets


def generated(random: Random, folder: Path) -> tuple[list[str], list[str]]:
    length, last = random.choice([(1, 5), (2, 3), (2, 4), (2, 5), (3, 2), (3, 3)])
    flags = ["--length", str(length), "--alphabet", f"0-{last}"]
    flags += ["--feedback", random.choice(FEEDBACKS)]
    flags += ["--repeats", random.choice(["none", "guesses", "all"])]
    flags += ["--leading-zero", random.choice(["none", "guesses", "all", "all"])]
    if random.random() < 0.2:
        flags += ["--guess-alphabet", f"0-{last + 1}"]
    codes = ["".join(code) for code in product("012345"[: last + 1], repeat=length)]
    return flags, [code for code in codes if code[0] != "0" and len(set(code)) == length]


def question(random: Random, folder: Path) -> list[str]:
    """The solver refuses some of these, such as a clue that no secret fits."""
    flags, secrets = random.choice([generated, generated, listed, table])(random, folder)
    objective = random.choice(OBJECTIVES)
    flags += ["--objective", objective]
    if objective == "race":
        flags += ["--rival", "1,3,5,2", "--ties", random.choice(["first", "second", "split"])]
    if objective == "within" or random.random() < 0.3:
        flags += ["--max-guesses", str(random.randint(2, 4))]
    weights = [f"{secret} {random.choice([0, 1, 2, 9, 500])}" for secret in secrets]
    for chance, more in [
        (0.3, ["--weights", saved(folder / "weights.txt", weights)]),
        (0.25, ["--guesses", "consistent"]),
        (0.25, ["--goal", "identify"]),
        (0.25, ["--first", random.choice(secrets)]),
        (0.15, ["--clue", f"{random.choice(secrets)} {random.choice(['0 1', '1 0', 'hit'])}"]),
    ]:
        flags += more if random.random() < chance else []
    return flags
