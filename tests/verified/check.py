"""Runs `numball-verified` and `numball check`, both from the PATH, on the same certificates.

The verified checker must confirm each certificate of the solver that it covers, refuse each false
one, and confirm nothing that the other refuses. `check.py N` draws N random games, not 150.
"""

import json
import subprocess
import sys
import tempfile
from collections import Counter
from copy import deepcopy
from pathlib import Path
from random import Random

import forgeries
import games
from forgeries import Lines

SAMPLES = Path(__file__).resolve().parents[2] / "crates/check/tests/samples"

# What the confirmed certificates must have among them, as it is spelled there.
COVERED = [
    *(f'"feedback":"{name}"' for name in games.FEEDBACKS),
    *(f'"objective":"{name}"' for name in games.OBJECTIVES),
    *(f'"status":"{name}"' for name in ["optimal", "bounded", "unknown", "infeasible"]),
    *('"consistent"', '"identify"', '"weights"', '"table"', '"guess-list"', '"guess-alphabet"'),
    *('"leading-zero":"none"', '"clues":[{', '"reply":"hit"', '"max_guesses"', '"opening"'),
    *('"symmetries"', '"renaming"', '"only"'),
]


def run(*command: str) -> subprocess.CompletedProcess[str]:
    return subprocess.run(command, capture_output=True, encoding="utf-8", check=False)


def spelled(lines: Lines) -> str:
    lines = [*lines, {"end": len(lines) + 1}]
    return "".join(json.dumps(line, separators=(",", ":")) + "\n" for line in lines)


class Bench:
    def __init__(self, folder: Path) -> None:
        self.file = folder / "proof.jsonl"
        self.counts: Counter[str] = Counter()
        self.unseen = set(COVERED)

    def expect(self, text: str, *codes: int, words: str = "") -> int:
        """Requires one of these exit codes, and these words in the output."""
        self.file.write_text(text, encoding="utf-8")
        done = run("numball-verified", str(self.file))
        output = done.stdout + done.stderr
        assert done.returncode in codes and words in output, f"{output}\n{text:.3000}"
        assert "\x1b" not in output and "PANIC" not in output, output
        if done.returncode == 0:
            other = run("numball", "check", str(self.file))
            assert other.returncode == 0, f"{other.stderr}\n{text:.3000}"
            self.unseen = {mark for mark in self.unseen if mark not in text}
        self.counts[f"exit {done.returncode}"] += 1
        return done.returncode

    def solved(self, flags: list[str]) -> str | None:
        self.file.unlink(missing_ok=True)
        run("numball", "solve", *flags, "--certificate", str(self.file))
        return self.file.read_text(encoding="utf-8") if self.file.exists() else None

    def stored(self) -> None:
        texts = {name: (SAMPLES / f"v1-{name}.jsonl").read_text() for name in ["digits", "table"]}
        self.expect(texts["digits"], 0, words="No strategy has a value below 103.")
        self.expect(texts["table"], 0, words="with the value 5,")
        for name, old, new, code, _ in json.loads((SAMPLES / "damage.json").read_text()):
            assert old in texts[name], old
            self.expect(texts[name].replace(old, new, 1), code)
        self.expect(texts["digits"].replace('2,"alphabet":"1-6"', '15,"alphabet":"a-z"'), 2)
        self.expect(texts["digits"].replace('"clues":[]', '"clues":' + "[" * 100_000), 2)
        for length in range(0, len(texts["table"]) - 1, 7):
            self.expect(texts["table"][:length], 2)

    def genuine_and_forged(self, text: str, random: Random, forged: int) -> None:
        honest: Lines = [json.loads(line) for line in text.splitlines()[:-1]]
        summary = honest[0]["summary"]
        self.expect(text, 0, words=f"Confirmed: {summary['status']}.")
        self.counts["genuine"] += 1
        for lines in forgeries.freed(honest):
            self.counts["freed and refused"] += self.expect(spelled(lines), 0, 1)
        if summary["status"] != "optimal":
            return
        for changes in range(forged):
            for is_false in [True, False]:
                lines = deepcopy(honest)
                if is_false:
                    forgeries.overstate(lines, random)
                for _ in range(changes % 4 + (not is_false)):
                    forgeries.tamper(lines, random)
                self.expect(spelled(lines), *([1] if is_false else [0, 1]))
                self.counts["false"] += is_false
        if summary["worst"] and random.random() < 0.1:
            bounded = {**honest[0], "summary": {**summary, "status": "bounded"}}
            self.expect(spelled([bounded, *honest[1:]]), 0)
            self.expect(spelled(forgeries.without_tree(honest)), 0)
            for lines in forgeries.misreported(honest):
                self.expect(spelled(lines), 1)


def main() -> None:
    count, random = int(sys.argv[1]) if sys.argv[1:] else 150, Random(1)
    with tempfile.TemporaryDirectory() as name:
        bench = Bench(Path(name))
        bench.stored()
        for flags in games.NOT_COVERED:
            bench.expect(bench.solved(flags.split()) or "", 2, words="is not covered")
        for flags in games.RICH:
            bench.genuine_and_forged(bench.solved(flags.split()) or "{}", random, forged=4)
        for _ in range(count):
            if text := bench.solved(games.question(random, Path(name))):
                bench.genuine_and_forged(text, random, forged=2)
    print(dict(bench.counts))
    assert not bench.unseen, bench.unseen
    assert bench.counts["false"] >= count and bench.counts["freed and refused"] >= count // 10


if __name__ == "__main__":
    main()
