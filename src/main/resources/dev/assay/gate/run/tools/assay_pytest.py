"""The pytest plugin. PYTEST_DONT_REWRITE"""

from __future__ import annotations

import os
from collections.abc import Iterator
from pathlib import Path

import assay_lines
import assay_results
import pytest

# A pytest that the tests start is not the one to report, but xdist's workers have lines to add.
_IS_WORKER = "PYTEST_XDIST_WORKER" in os.environ
_OUT = os.environ["ASSAY_OUT"]
_LINES = assay_lines.Lines(_OUT)
_WANTED = assay_results.wanted(_OUT)
_RESULTS = assay_results.Results(_OUT)
_OUTCOMES: dict[str, tuple[str, str]] = {}


@pytest.hookimpl(hookwrapper=True)
def pytest_load_initial_conftests(early_config: pytest.Config) -> Iterator[None]:
    """pytest-cov would only slow such a run, and fail it for all that it leaves out."""
    if os.environ.get("ASSAY_TESTS_ONLY"):
        early_config.known_args_namespace.cov_source = []
    yield


def pytest_ignore_collect(collection_path: Path, config: pytest.Config) -> bool | None:
    if _WANTED is None or collection_path.is_dir() or collection_path.name == "__init__.py":
        return None
    name = os.path.relpath(collection_path, config.rootpath)
    return None if any(test.split("::")[0] == name for test in _WANTED) else True


def pytest_collection_modifyitems(items: list[pytest.Item]) -> None:
    os.environ.pop("PYTEST_PLUGINS", None)
    _LINES.before_tests()
    if _WANTED is not None:
        # By function, since the values of parameters may differ from tree to tree.
        functions = {test.split("[")[0] for test in _WANTED}
        items[:] = [
            item
            for item in items
            if item.nodeid.split("[")[0] in functions or item.nodeid.split("::")[0] in functions
        ]


def pytest_collectreport(report: pytest.CollectReport) -> None:
    if not report.passed:
        _note(report.nodeid, report.outcome, report.longreprtext)


def pytest_runtest_logreport(report: pytest.TestReport) -> None:
    if report.when == "call" or not report.passed:
        _note(report.nodeid, report.outcome, report.longreprtext if report.failed else "")
    if report.when == "teardown":
        _LINES.after(report.nodeid)


def _note(test: str, outcome: str, message: str) -> None:
    """A test has a report for each phase and subtest. One failure makes it a failure."""
    if outcome == "rerun":
        _RESULTS.add(test, "failed", message)
    elif _OUTCOMES.get(test, ("", ""))[0] != "failed":
        _OUTCOMES[test] = (outcome, message if outcome == "failed" else "")


@pytest.hookimpl(hookwrapper=True)
def pytest_sessionfinish() -> Iterator[None]:
    yield
    _LINES.close()
    if not _IS_WORKER:
        for test, (outcome, message) in _OUTCOMES.items():
            _RESULTS.add(test, outcome, message)
        _RESULTS.close()
