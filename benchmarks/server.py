"""The example server: idle pages, moves late in a game, and how long a bot seems to think.

It starts its own server on loopback, and needs fastapi, uvicorn, httpx and psutil.
"""

import argparse
import asyncio
import contextlib
import random
import re
import sqlite3
import statistics
import subprocess
import sys
import tempfile
import time
from pathlib import Path

import httpx
import psutil
from timing import heading, interleave

import bowers

SERVER = Path(__file__).parent.parent / "examples" / "server" / "server.py"


@contextlib.contextmanager
def serving(database):
    command = [sys.executable, SERVER, "--database", database, "--port", "0"]
    with subprocess.Popen(command, stderr=subprocess.PIPE, text=True) as server:
        try:
            found = (re.search(r"http://127\.0\.0\.1:\d+", line) for line in server.stderr)
            address = next(filter(None, found))[0]
            with httpx.Client(base_url=address, timeout=60, trust_env=False) as http:
                yield http, psutil.Process(server.pid)
        finally:
            server.terminate()


def cpu_seconds(process):
    return sum(process.cpu_times()[:2])


class Game:
    """A game on the server, played at random."""

    def __init__(self, http, **settings):
        self.http, self.rng = http, random.Random(0)
        self.path = "/games/" + http.post("/games", json=settings).json()["game"]
        people = 1 if "bot" in settings else 2
        tokens = [http.post(f"{self.path}/seats").json()["token"] for _ in range(people)]
        self.seats = [{"Authorization": f"Bearer {token}"} for token in tokens]
        self.news = [self.get("scenes", player) for player in range(people)]
        self.scenes = [news["scenes"][-1] for news in self.news]

    def get(self, route, player, **query):
        answer = self.http.get(f"{self.path}/{route}", params=query, headers=self.seats[player])
        return answer.raise_for_status().json()

    def hear(self, player, **query):
        self.news[player] = self.get("scenes", player, stamp=self.scenes[player]["stamp"], **query)
        self.scenes[player] = [self.scenes[player], *self.news[player]["scenes"]][-1]

    def move(self, **headers):
        """Make a move, and return how long the answer took."""
        scene = self.scenes[player := self.scenes[0]["turn"]]
        body = {"move": self.rng.choice(scene["moves"])["text"], "stamp": scene["stamp"]}
        headers, start = {**self.seats[player], **headers}, time.perf_counter()
        self.http.post(f"{self.path}/moves", json=body, headers=headers).raise_for_status()
        return time.perf_counter() - start

    def move_as_pages_do(self):
        """Make a move, and return how long it took until both screens had it."""
        start = time.perf_counter()
        self.move(Prefer="return=minimal")
        self.hear(0)
        self.hear(1)
        return time.perf_counter() - start

    def move_for_a_view(self):
        seconds = self.move()
        self.hear(0)
        self.hear(1)
        return seconds


async def idle(http, server, pages, seconds):
    """Return the share of a core that it takes to hold pages that wait for news as api.js does."""
    games = [Game(http) for _ in range(pages // 2)]

    async def page(game, player):
        query = {"stamp": game.scenes[player]["stamp"], "wait": game.news[player]["version"]}
        options = {"timeout": 60, "trust_env": False, "verify": False}  # There is no TLS to set up.
        async with httpx.AsyncClient(base_url=http.base_url, **options) as line:
            while True:
                headers = game.seats[player]
                answer = await line.get(f"{game.path}/scenes", params=query, headers=headers)
                answer.raise_for_status()

    async with asyncio.TaskGroup() as group:
        tasks = [group.create_task(page(game, player)) for game in games for player in (0, 1)]
        await asyncio.sleep(5)
        before = cpu_seconds(server)
        await asyncio.sleep(seconds)
        share = (cpu_seconds(server) - before) / seconds
        for task in tasks:
            task.cancel()
    return share


def late_game(http, database, hand):
    """Return a game that has reached a hand. To save minutes, it is put straight into the file."""
    game, state = Game(http), bowers.new_game(bowers.FiveCard(target=2 * hand + 100))
    row = game.path.rpartition("/")[2]
    with contextlib.closing(sqlite3.connect(database)) as db, db:
        db.execute("UPDATE games SET record = ? WHERE id = ?", (bowers.dumps(state), row))
        while len(state.results) + 1 < hand:
            move = game.rng.choice(bowers.legal_moves(state))
            db.execute("INSERT INTO moves VALUES (NULL, ?, ?, ?)", (row, state.turn, str(move)))
            state = bowers.apply(state, move, player=state.turn)
    game.hear(0)
    game.hear(1)
    return game


def late_moves(http, server, late):
    hand = late.scenes[0]["hand"]
    for title, move in [
        ("A move, and both screens' news of it", Game.move_as_pages_do),
        ("A move that is answered with a view", Game.move_for_a_view),
    ]:
        work = {True: [], False: []}  # The disk takes much of the clock's time, so count this too.

        def of_a_hand(game, move=move, work=work):
            number, times, before = game.scenes[0]["hand"], [], cpu_seconds(server)
            while game.scenes[0]["hand"] == number:
                times.append(move(game))
            work[game is late].append((cpu_seconds(server) - before) / len(times))
            return statistics.median(times)

        slow, quick, ratio = interleave(lambda: of_a_hand(late), lambda: of_a_hand(Game(http)), 15)
        times = f"{slow * 1e3:.1f} ms from hand {hand}, {quick * 1e3:.1f} ms in hand 1"
        print(f"{title}: {times}; ratio {ratio:.2f}")
        print(f"  Ratio of the server's processor time: {sum(work[True]) / sum(work[False]):.2f}")


def bots_replies(http, level, count):
    """Time a bot's replies to a lead. Its cards are read afterwards, from the finished game."""
    game, waits = Game(http, variant="dummy", bot=level, target=1000), {}
    while len(waits) < count:
        if not game.scenes[0]["moves"]:
            game.hear(0, wait=game.news[0]["version"])
            continue
        start = time.perf_counter()
        game.move()
        game.hear(0)
        if game.scenes[0]["trick"] and game.scenes[0]["turn"] == 1:
            cursor = game.scenes[0]["cursor"]
            game.hear(0, wait=game.news[0]["version"])
            waits[cursor] = time.perf_counter() - start
    http.post(f"{game.path}/resignation", headers=game.seats[0])
    steps = {step["cursor"]: step for step in game.get("review", 0)["scenes"]}
    for title, is_forced in [("forced", True), ("free", False)]:
        times = [wait for n, wait in waits.items() if (len(steps[n]["moves"]) == 1) == is_forced]
        if times:
            middle = statistics.median(times) * 1e3
            print(f"Level {level}, {len(times)} {title} replies: median {middle:.0f} ms")


def main():
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("--only", choices=["idle", "moves", "bot"])
    parser.add_argument("--pages", type=int, default=300)
    parser.add_argument("--seconds", type=int, default=40, help="two rounds of held polls")
    parser.add_argument("--hand", type=int, default=300)
    args = parser.parse_args()
    heading(f"The example server, on bowers {bowers.__version__}")
    with tempfile.TemporaryDirectory() as folder, serving(Path(folder, "games")) as (http, server):
        if args.only in (None, "idle"):
            share = asyncio.run(idle(http, server, args.pages, args.seconds))
            print(f"{args.pages} idle pages: {share:.1%} of a core")
        if args.only in (None, "moves"):
            late_moves(http, server, late_game(http, Path(folder, "games"), args.hand))
        if args.only in (None, "bot"):
            bots_replies(http, 5, 12)


if __name__ == "__main__":
    main()
