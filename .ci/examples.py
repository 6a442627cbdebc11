"""Runs the examples of Markdown pages as they are written: `examples.py PAGE...`.

The language of a fenced block says what must hold:

sh       Every command succeeds.
console  Each `$ command` prints the lines below it, in which `...` stands for anything.
python   The script succeeds, or, if it begins with `>>>`, passes as a doctest.

Each page has a scratch folder with copies of the sample files. A block that begins with `cargo` or
`pip` runs in the checkout instead. Of a block that begins with `# Not run in CI:` and a reason,
only the syntax is checked.
"""

import doctest
import re
import shutil
import subprocess
import sys
import tempfile
from pathlib import Path

CHECKOUT = Path(__file__).resolve().parents[1]
SAMPLES = ["configs", "reports", "tests/data"]
BLOCK = re.compile(r"^```(sh|console|python)\n(.*?)^```$", re.MULTILINE | re.DOTALL)
STRICT_SHELL = ["bash", "-euo", "pipefail", "-c"]


def succeeds(command: list[str], folder: Path) -> bool:
    return subprocess.call(command, cwd=folder, stdin=subprocess.DEVNULL) == 0


def shell_succeeds(script: str, folder: Path) -> bool:
    if script.startswith("# Not run in CI:"):
        return succeeds(["bash", "-n", "-c", script], folder)
    builds = script.startswith(("cargo ", "pip "))
    return succeeds([*STRICT_SHELL, script], CHECKOUT if builds else folder)


def console_matches(session: str, folder: Path) -> bool:
    for step in re.split(r"^\$ ", session, flags=re.MULTILINE)[1:]:
        command, _, shown = step.partition("\n")
        done = subprocess.run(
            [*STRICT_SHELL, command],
            cwd=folder,
            stdin=subprocess.DEVNULL,
            stdout=subprocess.PIPE,
            stderr=subprocess.STDOUT,
            encoding="utf-8",
            check=False,
        )
        # Exit 1 is the answer "no", which an example may show.
        matches = doctest.OutputChecker().check_output(shown, done.stdout, doctest.ELLIPSIS)
        if done.returncode not in {0, 1} or not matches:
            print(f"$ {command}\nexited with {done.returncode}, and printed:\n{done.stdout}")
            return False
    return True


def failures(page: Path, folder: Path) -> list[str]:
    """The places of the examples on this page that fail."""
    text = page.read_text(encoding="utf-8")
    failed, doctests = [], []
    for block in BLOCK.finditer(text):
        language, code = block.groups()
        line = text.count("\n", 0, block.start()) + 1
        print(f"-- {page}:{line}", flush=True)
        if language == "sh":
            passed = shell_succeeds(code, folder)
        elif language == "console":
            passed = console_matches(code, folder)
        elif code.startswith(">>>"):
            doctests.append(code)  # They run together, as they share their variables.
            continue
        else:
            passed = succeeds([sys.executable, "-c", code], folder)
        if not passed:
            failed.append(f"{page}:{line}")
    if doctests:
        (folder / "doctests").write_text("\n".join(doctests), encoding="utf-8")
        if not succeeds([sys.executable, "-m", "doctest", "-o", "ELLIPSIS", "doctests"], folder):
            failed.append(f"{page}: the doctests")
    return failed


def main() -> None:
    failed = []
    for page in sys.argv[1:]:
        with tempfile.TemporaryDirectory() as folder:
            for sample in SAMPLES:
                shutil.copytree(CHECKOUT / sample, Path(folder, sample))
            failed += failures(Path(page), Path(folder))
    if failed:
        sys.exit("These examples fail:\n" + "\n".join(failed))


if __name__ == "__main__":
    main()
