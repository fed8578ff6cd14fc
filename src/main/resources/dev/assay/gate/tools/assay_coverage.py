"""A pytest plugin that writes the lines a run executed as LCOV, using coverage.py.

It measures from the moment it is imported, which is before any conftest is. Where the project
measures coverage itself, that measurement is used, since only one can run at a time.
"""

from __future__ import annotations

import contextlib
import os
import warnings
from typing import TYPE_CHECKING

if TYPE_CHECKING:
    import coverage
    import pytest

# Taken out, so that a pytest which the tests start does not write over this one's report.
_OUT = os.environ.pop("ASSAY_OUT", None)


def _start() -> coverage.Coverage | None:
    try:
        import coverage
    except ImportError:
        return None
    if _OUT is None or coverage.Coverage.current() is not None:
        return None
    measurement = coverage.Coverage(
        data_file=None,
        config_file=False,
        include=[os.path.join(os.getcwd(), "*")],
        omit=["*/site-packages/*"],
    )
    measurement.start()
    return measurement


_OWN = _start()


def pytest_unconfigure(config: pytest.Config) -> None:
    if _OWN is None or _OUT is None:
        return
    # Coverage is extra evidence: whatever goes wrong with it must not fail the tests.
    with contextlib.suppress(Exception), warnings.catch_warnings():
        warnings.simplefilter("ignore")
        _OWN.stop()
        projects = getattr(config.pluginmanager.get_plugin("_cov"), "cov_controller", None)
        if projects is None and config.pluginmanager.has_plugin("dsession"):
            return  # The tests ran in xdist's workers, out of sight.
        measurement = _OWN if projects is None else projects.cov
        measurement.lcov_report(outfile=os.path.join(_OUT, "coverage.lcov"), ignore_errors=True)
