"""Games in SQLite. Each is kept as its record, so the server holds nothing in memory."""

import hashlib
import secrets
import sqlite3
from collections.abc import Callable, Iterator
from contextlib import closing, contextmanager
from pathlib import Path

import bowers

SCHEMA = """
CREATE TABLE IF NOT EXISTS games (id TEXT PRIMARY KEY, record TEXT NOT NULL);
CREATE TABLE IF NOT EXISTS seats (
    game TEXT NOT NULL REFERENCES games,
    player INTEGER NOT NULL,
    token_hash TEXT NOT NULL,
    PRIMARY KEY (game, player)
);
"""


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

    def add(self, state: bowers.State) -> str:
        """Keep a new game, and return its id."""
        game = secrets.token_hex(16)
        with self._transaction() as db:
            db.execute("INSERT INTO games VALUES (?, ?)", (game, bowers.dumps(state)))
        return game

    def take_seat(self, game: str) -> tuple[int, str]:
        """Return the next free seat of a game, and its secret token."""
        token = secrets.token_urlsafe(32)
        with self._transaction() as db:
            _record(db, game)
            (player,) = db.execute("SELECT count(*) FROM seats WHERE game = ?", (game,)).fetchone()
            if player == 2:
                raise GameFullError("both seats of this game are taken")
            db.execute("INSERT INTO seats VALUES (?, ?, ?)", (game, player, _hash(token)))
        return player, token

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


def _hash(token: str) -> str:
    return hashlib.sha256(token.encode()).hexdigest()
