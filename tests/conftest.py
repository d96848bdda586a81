"""Settings for every test."""

import os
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


def pytest_runtest_setup(item):
    if os.name != "posix" and item.get_closest_marker("posix"):
        pytest.skip("needs POSIX")


def pytest_sessionfinish():
    # xdist kills a worker that takes ten seconds to exit, which would lose all of its coverage.
    if (coverage := sys.modules.get("coverage")) and (running := coverage.Coverage.current()):
        running.save()
