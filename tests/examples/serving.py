"""Running the example server as a real process, for its tests and its page's."""

import contextlib
import functools
import json
import os
import re
import sqlite3
import subprocess
import sys
import time

import psutil
import pytest

import bowers
from tests.helpers import ROOT

httpx = pytest.importorskip("httpx")

EXAMPLE = ROOT / "examples" / "server"


@contextlib.contextmanager
def running(script, *arguments, **options):
    command = [sys.executable, EXAMPLE / script, *map(str, arguments)]
    with subprocess.Popen(command, text=True, **options) as process:
        try:
            yield process
        finally:
            process.kill()  # The server gets no chance to save anything.


@contextlib.contextmanager
def serving(database, port=0, env=None):
    """Start the server, and give a client for it. The client's `server` is the process."""
    options = {"stdout": subprocess.DEVNULL, "stderr": subprocess.PIPE, "env": env}
    with running("server.py", "--database", database, "--port", port, **options) as server:
        log = ""
        while not (address := re.search(r"http://127\.0\.0\.1:\d+", log)):
            line = server.stderr.readline()
            assert line, f"the server stopped:\n{log}"
            log += line
        with httpx.Client(base_url=address[0], timeout=60, trust_env=False) as http:
            http.server, http.log = psutil.Process(server.pid), server.stderr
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
    """Return a game as it is on disk."""
    with contextlib.closing(sqlite3.connect(database)) as db:
        db.execute("BEGIN")
        (record,) = db.execute("SELECT record FROM games WHERE id = ?", (game,)).fetchone()
        moves = db.execute("SELECT move FROM moves WHERE game = ? ORDER BY id", (game,))
        return functools.reduce(bowers.apply, [move for (move,) in moves], bowers.loads(record))


def replace(database, game, state):
    """Put known cards into a game, which no client can do."""
    with contextlib.closing(sqlite3.connect(database)) as db, db:
        db.execute("UPDATE games SET record = ? WHERE id = ?", (bowers.dumps(state), game))
        db.execute("DELETE FROM moves WHERE game = ?", (game,))


def from_release_1_2(database):
    """Write the file that 1.2's server made. Return what that server said of each game in it."""
    fixture = ROOT / "tests" / "examples" / "server-1.2.sql"
    with contextlib.closing(sqlite3.connect(database)) as db:
        db.executescript(fixture.read_text(encoding="utf-8"))
    return json.loads(fixture.with_suffix(".json").read_bytes())


def with_plug_ins(folder):
    """Return an environment in which a house rule is installed, and a ruleset that is broken."""
    (folder / "club.py").write_text(
        "from bowers.house_rules import WinByTwo\n"
        "class Club(WinByTwo):\n"
        '    """As we play it."""\n'
        "    name = 'club'\n"
    )
    (info := folder / "club-1.dist-info").mkdir()
    (info / "METADATA").write_text("Metadata-Version: 2.1\nName: club\nVersion: 1\n")
    (info / "entry_points.txt").write_text(
        "[bowers.house_rules]\nclub = club:Club\n[bowers.rulesets]\nbroken = club:Missing\n"
    )
    return importing_from(folder)


def importing_from(folder):
    path = filter(None, [str(folder), os.environ.get("PYTHONPATH")])
    return {**os.environ, "PYTHONPATH": os.pathsep.join(path)}


def bearer(token):
    return {"Authorization": f"Bearer {token}"}


def seated_game(http, **settings):
    """Start a game, and return its id and each player's headers."""
    game = http.post("/games", json=settings).json()["game"]
    seats = [http.post(f"/games/{game}/seats").json() for _ in range(2)]
    assert [seat["player"] for seat in seats] == [0, 1]
    return game, [bearer(seat["token"]) for seat in seats]


def send(http, game, seat, move, **more):
    return http.post(f"/games/{game}/moves", json={"move": str(move), **more}, headers=seat)


def bot_game(http, **settings):
    """Start a game against a bot, and return its id and the person's headers."""
    game = http.post("/games", json=settings).json()["game"]
    return game, bearer(http.post(f"/games/{game}/seats").json()["token"])


def scenes(http, path, seat=None, **query):
    return http.get(f"{path}/scenes", params=query, headers=seat).json()["scenes"]


def watch_path(http, game):
    return "/watch/" + http.get(f"/games/{game}").json()["watch"]


def sit(http, game, **body):
    # JSON's escapes carry even text that is not valid Unicode.
    headers = {"Content-Type": "application/json"}
    return http.post(f"/games/{game}/seats", content=json.dumps(body), headers=headers)
