"""The command `numball-cluster`: split, then work and merge until the proof is over."""

import argparse
import math
import re
import signal
import sys
import time
from contextlib import AbstractContextManager
from pathlib import Path

from dask.system import CPU_COUNT
from distributed import Client, Security

from numball_cluster import connection, remote
from numball_cluster.proof import Ended, Proof
from numball_cluster.workers import Workers

REFUSED = 2
INTERRUPTED = 130

ABOUT = """\
Run a numball proof on a Dask cluster: by default, one on this machine. Flags that are not listed
here state the question, as for `numball solve`. The same command resumes a proof that was stopped.
"""
EXAMPLE = "example: numball-cluster --dir proof --rules mastermind --objective average"


def main() -> int:
    """Runs the command line. The exit codes are those of numball."""
    options, question = _parser().parse_known_args()
    signal.signal(signal.SIGTERM, signal.default_int_handler)
    try:
        return _prove(options, [word for word in question if word != "--"])
    except Ended as ended:
        return ended.code
    except (OSError, RuntimeError) as error:
        print(f"error: {error}", file=sys.stderr)
        return REFUSED
    except KeyboardInterrupt:
        print(f"Stopped. The same command goes on from {options.dir}.", file=sys.stderr)
        return INTERRUPTED


def _prove(options: argparse.Namespace, question: list[str]) -> int:
    deadline = time.monotonic() + options.time_limit
    try:
        version = remote.version(options.numball)
    except RuntimeError as error:
        raise RuntimeError(f"{error}; install numball, or give its path with --numball") from error
    resources = {"--memory": options.memory, "--threads": options.threads}
    flags = [f"{flag}={value}" for flag, value in resources.items() if value]
    proof = Proof(options.numball, options.dir, options.out, flags, deadline)
    if not question and not proof.is_begun():
        raise RuntimeError(
            f"there is no proof in {options.dir} to go on with; check --dir, or begin one by "
            "stating the question, such as --rules baseball"
        )
    proof.check_outputs()
    with _cluster(options) as client:
        workers = Workers(
            client, options.worker_numball or options.numball, version, options.memory
        )
        if question:
            proof.split(options.jobs, question)
        while current := proof.next_round():
            workers.run(current, deadline)
    return proof.report(options.json)


def _cluster(options: argparse.Namespace) -> AbstractContextManager[Client]:
    security = _security(options)
    if options.scheduler is None:
        return connection.local(options.workers or CPU_COUNT)
    return connection.connect(options.scheduler, security)


def _security(options: argparse.Namespace) -> Security | None:
    """`None` leaves TLS to Dask's own configuration."""
    files = [options.tls_ca_file, options.tls_cert, options.tls_key]
    if not any(files):
        return None
    if not (options.scheduler or "").startswith("tls://"):
        raise RuntimeError("the --tls flags need --scheduler tls://HOST:PORT")
    if not (options.tls_ca_file and options.tls_cert):
        raise RuntimeError("TLS needs both --tls-ca-file and --tls-cert")
    for file in filter(None, files):
        if not Path(file).is_file():
            raise RuntimeError(f"there is no file {file}")
    return Security(
        tls_ca_file=options.tls_ca_file,
        tls_client_cert=options.tls_cert,
        tls_client_key=options.tls_key,
        require_encryption=True,
    )


def _count(text: str) -> int:
    if not text.isdecimal() or int(text) < 1:
        raise argparse.ArgumentTypeError("expected a whole number above 0")
    return int(text)


def _seconds(text: str) -> float:
    if not re.fullmatch(r"\d+\.?\d*|\.\d+", text):
        raise argparse.ArgumentTypeError("expected a number of seconds, such as 3600")
    return float(text)


def _parser() -> argparse.ArgumentParser:
    # An abbreviation could capture a flag that is meant for numball.
    parser = argparse.ArgumentParser(
        prog="numball-cluster", description=ABOUT, epilog=EXAMPLE, allow_abbrev=False
    )
    add = parser.add_argument
    add("--dir", type=Path, required=True, help="the folder for jobs and results, on this machine")
    add("--jobs", type=_count, default=200, metavar="N", help="jobs in a round (default: 200)")
    add("--out", action="append", default=[], metavar="FILE", help="save the tree; may repeat")
    add("--json", action="store_true", help="print the summary as JSON")
    add("--memory", metavar="SIZE", help="for each process (default: half of a worker's share)")
    add("--threads", type=_count, metavar="N", help="for split and merge (default: all cores)")
    add(
        "--time-limit",
        type=_seconds,
        default=math.inf,
        metavar="SECONDS",
        help="stop after this long in all, with the best tree so far",
    )
    add("--numball", default="numball", metavar="PATH", help="the program (default: on the PATH)")
    add("--worker-numball", metavar="PATH", help="the program on the workers (default: the same)")

    add = parser.add_mutually_exclusive_group().add_argument
    add("--workers", type=_count, metavar="N", help="local workers (default: one for each core)")
    add("--scheduler", metavar="ADDRESS", help="use this cluster, such as tls://head:8786")

    add = parser.add_argument_group("TLS, as for `dask worker`").add_argument
    add("--tls-ca-file", metavar="FILE", help="the authority that signed the certificates")
    add("--tls-cert", metavar="FILE", help="this client's certificate")
    add("--tls-key", metavar="FILE", help="its private key, unless that is in the same file")
    return parser
