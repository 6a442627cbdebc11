"""Starts real processes, on loopback only. `numball` must be on the PATH."""

import json
import os
import shutil
import signal
import subprocess
import sys
import time
from pathlib import Path

import pytest

LOOPBACK = "127.0.0.1"

# A shell's background job ignores Ctrl-C, and so would every process that these tests start.
signal.signal(signal.SIGINT, signal.default_int_handler)


class Lab:
    """A folder, and the processes started in it."""

    def __init__(self, folder):
        self.folder = folder
        self.processes = []
        self.numball = shutil.which("numball")
        assert self.numball, "numball is not on the PATH"

    def start(self, module, *arguments, **options):
        command = [sys.executable, "-m", module, *arguments]
        self.processes.append(subprocess.Popen(command, cwd=self.folder, text=True, **options))
        return self.processes[-1]

    def prove(self, *arguments, folder="proof"):
        options = {"stdout": subprocess.PIPE, "stderr": subprocess.PIPE, "start_new_session": True}
        return self.start("numball_cluster", "--dir", folder, "--json", *arguments, **options)

    def scheduler(self, *flags):
        """Starts a scheduler, and gives its address."""
        file = self.folder / "scheduler.json"
        self._dask("scheduler", "--port", "0", "--scheduler-file", file, *flags)
        self.wait_for(lambda: file.exists() and file.read_text().rstrip().endswith("}"))
        return json.loads(file.read_text())["address"]

    def worker(self, address, *flags, path=None):
        """Starts a worker, which looks for numball in `path` first."""
        return self._dask("worker", address, "--nthreads", "1", "--no-nanny", *flags, path=path)

    def stand_in(self, script, name="bin"):
        """A folder with a `numball` that runs `script`, and then the real one."""
        program = self.folder / name / "numball"
        program.parent.mkdir()
        program.write_text(f'#!/bin/sh\n{script}\nexec "{self.numball}" "$@"\n')
        program.chmod(0o755)
        return program.parent

    def results(self):
        return sorted(self.folder.glob("proof/*.result"))

    def wait_for(self, condition):
        """The deadline only keeps a fault from hanging the tests."""
        deadline = time.monotonic() + 300
        while not condition():
            assert time.monotonic() < deadline
            time.sleep(0.05)

    def _dask(self, *arguments, path=None):
        # The cluster must do without this package, so its import is made to fail.
        hidden = self.folder / "hidden"
        hidden.mkdir(exist_ok=True)
        (hidden / "numball_cluster.py").write_text("raise ImportError('not installed')")
        search = os.pathsep.join([str(path or Path(self.numball).parent), os.environ["PATH"]])
        environment = {**os.environ, "PYTHONPATH": str(hidden), "PATH": search}
        quiet = ["--host", LOOPBACK, "--no-dashboard", "--dashboard-address", f"{LOOPBACK}:0"]
        return self.start("dask", *arguments, *quiet, env=environment)


@pytest.fixture
def lab(tmp_path):
    lab = Lab(tmp_path)
    yield lab
    for process in lab.processes:
        process.kill()
        process.wait()
