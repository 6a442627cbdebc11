"""Plays the source code that `numball` on the PATH writes, in each language.

Every way through the saved JSON tree is a *game*: some guesses with their replies, and the result.
A driver gives each game's replies to `solve`, and prints what was guessed and returned. All text
travels as hexadecimal UTF-8, so that the drivers need no escapes.
"""

import json
import os
import re
import shlex
import subprocess
import sys
import tempfile
from pathlib import Path

DRIVERS = {
    "driver.py": """
import sys, tree
for line in sys.stdin:
    replies, said = (bytes.fromhex(own).decode() for own in line.split()), []
    try:
        said.append(tree.solve(lambda guess: said.append(guess) or next(replies)))
    except ValueError as error:
        said.append(str(error)[:15])
    print(*(own.encode().hex() for own in said))
""",
    "driver.js": """
const { solve } = require("./tree.js");
for (const line of require("fs").readFileSync(0, "utf8").split("\\n").slice(0, -1)) {
  const [replies, said] = [line.split(" ").map((own) => Buffer.from(own, "hex").toString()), []];
  try { said.push(solve((guess) => said.push(guess) && replies.shift())); }
  catch (error) { said.push(error.message.slice(0, 15)); }
  console.log(said.map((own) => Buffer.from(own).toString("hex")).join(" "));
}
""",
    # It is appended to the trees of all cases, since a build takes longer than all the games.
    "driver.cpp": """
void say(const std::string& text, const char* end) {
    for (unsigned char own : text) std::printf("%02x", own);
    std::printf("%s", end);
}
int main(int, char** arguments) {
    for (std::string line; std::getline(std::cin, line);) {
        std::istringstream replies(line);
        try {
            say(CASES[std::stoi(arguments[1])]([&](const std::string& guess) {
                std::string hex, reply;
                say(guess, " ");
                replies >> hex;
                for (size_t at = 0; at < hex.size(); at += 2)
                    reply += static_cast<char>(std::stoi(hex.substr(at, 2), nullptr, 16));
                return reply;
            }), "\\n");
        } catch (const std::invalid_argument& error) {
            say(std::string(error.what(), 15), "\\n");
        }
    }
}
""",
}
REFUSAL = "no secret gives"
GXX = ["g++", "-std=c++11", "-Wall", "-Wextra", "-Wpedantic", "-Werror"]

NAMES = ['"""', "a\\", "??/", "x\ny", "*/", "</script>", "<!--", "${a}`", ')"', "%41", "=~", "~"]
NAMES += ["@TREE@", "숫자 야구", "a\u2028b", "a\u202eb", "a\x1bb", "it's", "😀"]

WORDS = ["숫자야", "자야구", "야구숫", "구숫자", "숫자구", "놀이터"]
DEEP = [f"n{number:03}" for number in range(260)]


def pegs(secret, guess):
    strikes = sum(a == b for a, b in zip(secret, guess, strict=True))
    return f"{strikes},{len(set(secret) & set(guess)) - strikes}"


def tiles(secret, guess):
    marks = zip(secret, guess, strict=True)
    return "".join("G" if a == b else "Y" if b in secret else "B" for a, b in marks)


def named(secret, guess):
    return NAMES[(NAMES.index(secret) + 3 * NAMES.index(guess)) % len(NAMES)]


# The flags of each case, its scoring, and how its notation writes strikes and balls.
CASES = [
    ("--length 4 --strategy entropy", pegs, "{}S {}B"),
    ("--length 4 --strategy first --notation korean", pegs, "{}스트라이크 {}볼"),
    ("--alphabet 1-6 --goal identify --clue '123 0 2' --notation ab", pegs, "{}A{}B"),
    ("--length 2 --alphabet 1-4 --lies 1", pegs, "{}S {}B"),
    ("--secrets words.txt --feedback positional", tiles, ""),
    ("--table deep.csv --strategy first", lambda secret, guess: "no", ""),
    ("--table names.csv --name 'coding: x ??/' --description '</script> */ \\'", named, ""),
]


def run(command, text=None):
    done = subprocess.run(command, input=text, capture_output=True, encoding="utf-8", check=False)
    assert done.returncode == 0, (command, done.stdout[-2000:], done.stderr[-2000:])
    return done.stdout


def write_table(name, secrets, reply):
    rows = [[s, g, reply(s, g)] for s in secrets for g in secrets if s != g]
    lines = (",".join('"' + cell.replace('"', '""') + '"' for cell in row) for row in rows)
    Path(name).write_bytes("\n".join(["secret,guess,reply", *lines]).encode())


def games(saved, secrets, score, form):
    """The replies of each game, and what `solve` must say."""
    waiting = [(saved["tree"], secrets, [], [])]
    while waiting:
        node, candidates, replies, said = waiting.pop()
        if "secret" in node:
            yield replies, [*said, node["secret"]]
            continue
        guess, said = node["guess"], [*said, node["guess"]]
        if len(said) < 4:
            yield [*replies, "nonsense"], [*said, REFUSAL]
        if "lies" not in saved:
            end = guess if guess in candidates else REFUSAL
            yield [*replies, form.format(len(guess), 0) or "hit"], [*said, end]
        for key, below in node["replies"].items():
            reply = form.format(*key.split(",")) if form and key != "hit" else key
            left = [own for own in candidates if own != guess and score(own, guess) == key]
            waiting.append((below, left, [*replies, reply], said))


def as_lines(rows):
    return "".join(" ".join(own.encode().hex() for own in row) + "\n" for row in rows)


def save(flags):
    """Saves a case in every language, and gives its JSON tree and its secrets."""
    outputs = [f"--out=tree.{own}" for own in ("json", "py", "js", "cpp")]
    run(["numball", "solve", *shlex.split(flags), *outputs])
    for path in map(Path, ["tree.py", "tree.js", "tree.cpp"]):
        assert not flags.startswith("--length 4") or path.stat().st_size <= 50_000, (flags, path)
        assert not re.search(rb"</|<!|\?\?", path.read_bytes()), (flags, path)
    rules = shlex.split(re.sub(r"--strategy \w+", "", flags))
    secrets = json.loads(run(["numball", "count", "--list", "--json", *rules], ""))["candidates"]
    return json.loads(Path("tree.json").read_bytes()), secrets


def main():
    sys.setrecursionlimit(5000)
    for name, text in DRIVERS.items():
        Path(name).write_text(text, "utf-8")
    Path("words.txt").write_text("\n".join(WORDS), "utf-8")
    write_table("deep.csv", DEEP, lambda secret, guess: "no")
    write_table("names.csv", NAMES, named)
    headers = ["cstdio", "functional", "iostream", "map", "sstream", "stdexcept", "vector"]
    program, scripts = [f"#include <{own}>" for own in headers], []
    for number, (flags, score, form) in enumerate(CASES):
        saved, secrets = save(flags)
        replies, said = zip(*games(saved, secrets, score, form), strict=True)
        assert {own[-1] for own in said} - {REFUSAL} == set(secrets), flags
        scripts.append((as_lines(replies), as_lines(said)))
        for command in ([sys.executable, "-B", "driver.py"], ["node", "driver.js"]):
            assert run(command, as_lines(replies)) == as_lines(said), (flags, command)
        program.append(f"namespace case{number} {{\n{Path('tree.cpp').read_text('utf-8')}}}")

    submit = "std::function<std::string(const std::string&)>"
    solvers = ", ".join(f"case{number}::solve<{submit}>" for number in range(len(CASES)))
    program += [f"std::string (*CASES[])({submit}&&) = {{{solvers}}};", DRIVERS["driver.cpp"]]
    Path("all.cpp").write_text("\n".join(program), "utf-8")
    run([*GXX, "all.cpp", "-o", "all"])
    for number, (replies, said) in enumerate(scripts):
        assert run(["./all", str(number)], replies) == said, CASES[number][0]

    # Each file is a program too, and plays as its tree does.
    game = "--secrets words.txt --feedback positional"
    saved, _ = save(game)
    run([*GXX, "-DNUMBALL_MAIN", "tree.cpp", "-o", "player"])
    for command in ([sys.executable, "tree.py"], ["node", "tree.js"], ["./player"]):
        flags = [*game.split(), "--turn-limit=600", "--game-limit=600", "--out=played.json"]
        run(["numball", "judge", *flags, "--", *command])
        assert json.loads(Path("played.json").read_bytes())["tree"] == saved["tree"], command


if __name__ == "__main__":
    with tempfile.TemporaryDirectory() as folder:
        os.chdir(folder)
        main()
