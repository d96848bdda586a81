"""Settings for every test, and the one place that decides what a missing package means."""

import os
import re
import sys

import pytest
from hypothesis import HealthCheck, settings

# Property tests are seeded, and never timed.
settings.register_profile(
    "bowers",
    derandomize=True,
    database=None,
    deadline=None,
    max_examples=25,
    suppress_health_check=[HealthCheck.too_slow],
)
settings.load_profile("bowers")

# What the `test` extra leaves out: the `train` group, and whatever cannot be installed here.
LEFT_OUT = ["sb3_contrib", "stable_baselines3", "torch"]
if sys.version_info >= (3, 15):
    LEFT_OUT += ["open_spiel", "pettingzoo", "pyspiel"]


def pytest_addoption(parser):
    parser.addoption(
        "--without",
        action="append",
        default=[],
        metavar="MODULE",
        help="skip the tests that need this module if it is missing, rather than fail them",
    )


def pytest_runtest_setup(item):
    if os.name != "posix" and item.get_closest_marker("posix"):
        pytest.skip("needs POSIX")


def pytest_sessionfinish():
    # xdist kills a worker that takes ten seconds to exit, which would lose all of its coverage.
    if (coverage := sys.modules.get("coverage")) and (running := coverage.Coverage.current()):
        running.save()


@pytest.hookimpl(wrapper=True)
def pytest_make_collect_report(collector):
    return judged((yield), collector)


@pytest.hookimpl(wrapper=True)
def pytest_runtest_makereport(item):
    return judged((yield), item)


def judged(report, node):
    """Skip what needed a module that was left out on purpose, and fail what needed any other.

    This reads the report's text, so that it also sees into doctests and child processes.
    """
    if report.passed:
        return report
    missing = set(re.findall(r"No module named '(\w+)", report.longreprtext + report.capstderr))
    if missing and missing <= {*LEFT_OUT, *node.config.getoption("without")}:
        report.outcome = "skipped"
        report.longrepr = (str(node.path), 0, f"needs {', '.join(sorted(missing))}")
    elif missing and report.skipped:
        report.outcome = "failed"
        report.longrepr = f"needs {', '.join(sorted(missing))}, which the `test` extra must install"
    return report
