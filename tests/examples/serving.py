"""Running the example server as a real process, for its tests and its page's."""

import contextlib
import re
import sqlite3
import subprocess
import sys
import time

import httpx
import psutil
import pytest

import bowers
from tests.helpers import ROOT

EXAMPLE = ROOT / "examples" / "server"


@contextlib.contextmanager
def running(script, *arguments, **streams):
    command = [sys.executable, EXAMPLE / script, *map(str, arguments)]
    with subprocess.Popen(command, text=True, **streams) as process:
        try:
            yield process
        finally:
            process.kill()  # The server gets no chance to save anything.


@contextlib.contextmanager
def serving(database, port=0):
    """Start the server, and give a client for it. The client's `server` is the process."""
    streams = {"stdout": subprocess.DEVNULL, "stderr": subprocess.PIPE}
    with running("server.py", "--database", database, "--port", port, **streams) as server:
        log = ""
        while not (address := re.search(r"http://127\.0\.0\.1:\d+", log)):
            line = server.stderr.readline()
            assert line, f"the server stopped:\n{log}"
            log += line
        with httpx.Client(base_url=address[0], timeout=60, trust_env=False) as http:
            http.server = psutil.Process(server.pid)
            yield http


def eventually(answer):
    """Ask until there is an answer."""
    for _ in range(6000):
        if found := answer():
            return found
        time.sleep(0.02)
    pytest.fail("the server never got there")


@contextlib.contextmanager
def first_worker_paused(server):
    """Keep a server's first bot thinking, by pausing its worker while that is still starting."""
    (worker,) = eventually(
        lambda: [
            child for child in server.children() if "--multiprocessing-fork" in child.cmdline()
        ]
    )
    worker.suspend()
    try:
        yield
    finally:
        worker.resume()


def is_alive(process):
    try:
        return process.status() != psutil.STATUS_ZOMBIE
    except psutil.NoSuchProcess:
        return False


def stored(database, game):
    with contextlib.closing(sqlite3.connect(database)) as db:
        return db.execute("SELECT record FROM games WHERE id = ?", (game,)).fetchone()[0]


def replace(database, game, state):
    """Put known cards into a game, which no client can do."""
    with contextlib.closing(sqlite3.connect(database)) as db, db:
        db.execute("UPDATE games SET record = ? WHERE id = ?", (bowers.dumps(state), game))
