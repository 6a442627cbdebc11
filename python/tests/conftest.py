"""Each test, and each example in a docstring, runs in an empty folder."""

import signal

import pytest

import numball

# A shell starts a background job with Ctrl-C ignored, and some tests send one.
signal.signal(signal.SIGINT, signal.default_int_handler)


@pytest.fixture(autouse=True)
def folder(tmp_path, monkeypatch, doctest_namespace):
    monkeypatch.chdir(tmp_path)
    doctest_namespace["numball"] = numball
    return tmp_path
