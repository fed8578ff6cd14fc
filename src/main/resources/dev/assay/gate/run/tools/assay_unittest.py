"""Runs as `python -m unittest` does, and reports each test."""

from __future__ import annotations

import os
import sys
import unittest
from collections.abc import Iterator
from typing import Any

import assay_lines
import assay_results

_OUT = os.environ["ASSAY_OUT"]
_LINES = assay_lines.Lines(_OUT)


def _name(test: unittest.TestCase) -> str:
    """The name that pytest would give it, which starts with its file."""
    test = getattr(test, "test_case", test)
    module = type(test).__module__
    if module == "unittest.loader":
        return test.id().split(".", 3)[-1].replace(".", "/") + ".py"
    path = getattr(sys.modules.get(module), "__file__", None)
    if path is None or module.split(".")[0] in ("unittest", "doctest"):
        return test.id()
    return f"{os.path.relpath(path)}::{type(test).__name__}::{test.id().rsplit('.', 1)[-1]}"


def _tests(suite: unittest.TestSuite | unittest.TestCase) -> Iterator[unittest.TestCase]:
    if isinstance(suite, unittest.TestSuite):
        for part in suite:
            yield from _tests(part)
    else:
        yield suite


class _Result(unittest.TextTestResult):
    def startTestRun(self) -> None:
        self.started: list[str] = []
        _LINES.before_tests()

    def stopTest(self, test: unittest.TestCase) -> None:
        super().stopTest(test)
        self.started.append(_name(test))
        _LINES.after(_name(test))

    def stopTestRun(self) -> None:
        outcomes = dict.fromkeys(self.started, ("passed", ""))
        outcomes.update(
            {_name(t): ("skipped", "") for t, _ in self.skipped + self.expectedFailures}
        )
        outcomes.update(
            {_name(t): ("failed", "unexpected success") for t in self.unexpectedSuccesses}
        )
        outcomes.update({_name(t): ("failed", why) for t, why in self.errors + self.failures})
        results = assay_results.Results(_OUT)
        for test, (outcome, message) in outcomes.items():
            results.add(test, outcome, message)
        results.close()
        _LINES.close()


class _Runner(unittest.TextTestRunner):
    resultclass: Any = _Result

    def run(self, test: unittest.TestSuite | unittest.TestCase) -> Any:
        wanted = assay_results.wanted(_OUT)
        if wanted is not None:
            test = unittest.TestSuite(
                each
                for each in _tests(test)
                if _name(each) in wanted or type(each).__module__ == "unittest.loader"
            )
        return super().run(test)


if __name__ == "__main__":
    unittest.main(module=None, testRunner=_Runner)
