"""Games in SQLite. Each is kept as its record, so the server holds nothing in memory."""

import hashlib
import json
import secrets
import sqlite3
from collections.abc import Callable, Iterator
from contextlib import closing, contextmanager
from pathlib import Path
from typing import Any, NamedTuple

import bowers

# Tables are added and never altered, so a file from an earlier release opens as it is.
SCHEMA = """
CREATE TABLE IF NOT EXISTS games (id TEXT PRIMARY KEY, record TEXT NOT NULL);
CREATE TABLE IF NOT EXISTS seats (
    game TEXT NOT NULL REFERENCES games,
    player INTEGER NOT NULL,
    token_hash TEXT NOT NULL,
    PRIMARY KEY (game, player)
);
CREATE TABLE IF NOT EXISTS players (
    game TEXT NOT NULL REFERENCES games,
    player INTEGER NOT NULL,
    name TEXT,
    level INTEGER,
    PRIMARY KEY (game, player)
);
CREATE TABLE IF NOT EXISTS watch_keys (
    key TEXT PRIMARY KEY,
    game TEXT NOT NULL UNIQUE REFERENCES games
);
CREATE TABLE IF NOT EXISTS reviews (game TEXT PRIMARY KEY REFERENCES games, found TEXT NOT NULL);
"""


class Seat(NamedTuple):
    """Who sits in a seat: a person, or a bot of some level."""

    name: str | None
    level: int | None = None


class UnknownGameError(Exception):
    """No game has this id."""


class GameFullError(Exception):
    """Both seats are taken."""


class Store:
    """A file of games, which any number of threads or processes may share."""

    def __init__(self, path: Path) -> None:
        self._path = path
        with closing(sqlite3.connect(path)) as db:
            db.executescript(SCHEMA)

    def add(self, state: bowers.State, bot: Seat | None = None) -> str:
        """Keep a new game, with any bot as player 1, and return its id."""
        game = secrets.token_hex(16)
        with self._transaction() as db:
            db.execute("INSERT INTO games VALUES (?, ?)", (game, bowers.dumps(state)))
            if bot:
                _sit(db, game, 1, bot)
        return game

    def take_seat(self, game: str, name: str) -> tuple[int, str]:
        """Return the first free seat of a game, and its secret token."""
        with self._transaction() as db:
            seats = _seats(db, game)
            if None not in seats:
                raise GameFullError("both seats of this game are taken")
            player = seats.index(None)
            return player, _sit(db, game, player, Seat(name))

    def seats(self, game: str) -> list[Seat | None]:
        """Return who sits in each seat, or `None` where nobody does yet."""
        with self._transaction() as db:
            return _seats(db, game)

    def watch_key(self, game: str) -> str:
        """Return what lets people watch a game. Its id would let them take a free seat."""
        with self._transaction() as db:
            _record(db, game)
            db.execute(
                "INSERT OR IGNORE INTO watch_keys VALUES (?, ?)", (secrets.token_hex(16), game)
            )
            (key,) = db.execute("SELECT key FROM watch_keys WHERE game = ?", (game,)).fetchone()
        return str(key)

    def watched_by(self, key: str) -> str:
        """Return the id of the game that a watch key is for."""
        with self._transaction() as db:
            row = db.execute("SELECT game FROM watch_keys WHERE key = ?", (key,)).fetchone()
        if row is None:
            raise UnknownGameError("there is no game to watch with this key")
        return str(row[0])

    def player_with(self, game: str, token: str) -> int | None:
        """Return the player whose token this is, if it is anyone's in this game."""
        with self._transaction() as db:
            _record(db, game)
            query = "SELECT player FROM seats WHERE game = ? AND token_hash = ?"
            row = db.execute(query, (game, _hash(token))).fetchone()
        return row[0] if row else None

    def load(self, game: str) -> bowers.State:
        """Return a game as it stands."""
        with self._transaction() as db:
            record = _record(db, game)
        return bowers.loads(record)

    def update(self, game: str, change: Callable[[bowers.State], bowers.State]) -> bowers.State:
        """Load, change and save a game as one step. If `change` raises, nothing is saved."""
        with self._transaction() as db:
            state = change(bowers.loads(_record(db, game)))
            db.execute("UPDATE games SET record = ? WHERE id = ?", (bowers.dumps(state), game))
        return state

    def add_review(self, game: str, found: list[Any]) -> None:
        """Keep what the expert found in a finished game."""
        with self._transaction() as db:
            db.execute("INSERT OR IGNORE INTO reviews VALUES (?, ?)", (game, json.dumps(found)))

    def review(self, game: str) -> list[Any] | None:
        """Return what the expert found in a game, or `None` if it has not looked yet."""
        with self._transaction() as db:
            row = db.execute("SELECT found FROM reviews WHERE game = ?", (game,)).fetchone()
        return json.loads(row[0]) if row else None

    @contextmanager
    def _transaction(self) -> Iterator[sqlite3.Connection]:
        with closing(sqlite3.connect(self._path, timeout=30)) as db, db:
            # Locking before the first read stops two moves starting from the same state.
            db.execute("BEGIN IMMEDIATE")
            yield db


def _record(db: sqlite3.Connection, game: str) -> str:
    row = db.execute("SELECT record FROM games WHERE id = ?", (game,)).fetchone()
    if row is None:
        raise UnknownGameError("there is no game with this id")
    return str(row[0])


def _seats(db: sqlite3.Connection, game: str) -> list[Seat | None]:
    _record(db, game)
    query = "SELECT player, name, level FROM seats NATURAL LEFT JOIN players WHERE game = ?"
    taken = {player: Seat(name, level) for player, name, level in db.execute(query, (game,))}
    return [taken.get(0), taken.get(1)]


def _sit(db: sqlite3.Connection, game: str, player: int, seat: Seat) -> str:
    token = secrets.token_urlsafe(32)
    db.execute("INSERT INTO seats VALUES (?, ?, ?)", (game, player, _hash(token)))
    db.execute("INSERT INTO players VALUES (?, ?, ?, ?)", (game, player, *seat))
    return token


def _hash(token: str) -> str:
    return hashlib.sha256(token.encode()).hexdigest()
