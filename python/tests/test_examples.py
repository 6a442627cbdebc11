"""The examples in the docstrings run as they are shown."""

import doctest
import importlib
import pkgutil

import numball

MODULES = [module.name for module in pkgutil.iter_modules(numball.__path__, "numball.")]


def test_docstrings():
    finder, runner = doctest.DocTestFinder(), doctest.DocTestRunner(optionflags=doctest.ELLIPSIS)
    for name in ["numball", *MODULES]:
        for test in finder.find(importlib.import_module(name), extraglobs={"numball": numball}):
            runner.run(test)
    assert (runner.failures, runner.tries > 20) == (0, True)
