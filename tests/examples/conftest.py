"""One example server for each file of tests that asks for it."""

import pytest


@pytest.fixture(scope="module")
def database(tmp_path_factory):
    return tmp_path_factory.mktemp("server") / "games.sqlite"


@pytest.fixture(scope="module")
def http(database):
    from tests.examples.serving import serving  # The other examples' tests run without httpx.

    with serving(database) as http:
        yield http
