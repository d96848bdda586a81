"""The SQLite file: who may read it, its tables, and bringing an older one up to date."""

import os
import sqlite3
from pathlib import Path

import names

# A game is its `record` and then its `moves`. Adding a row costs the same however long the game
# is, and writing the record again does not.
SCHEMA = """
CREATE TABLE IF NOT EXISTS games (id TEXT PRIMARY KEY, record TEXT NOT NULL);
CREATE TABLE IF NOT EXISTS moves (
    id INTEGER PRIMARY KEY,
    game TEXT NOT NULL REFERENCES games,
    player INTEGER NOT NULL,
    move TEXT NOT NULL
);
CREATE INDEX IF NOT EXISTS moves_by_game ON moves (game);
CREATE TABLE IF NOT EXISTS seats (
    game TEXT NOT NULL REFERENCES games,
    player INTEGER NOT NULL,
    token_hash TEXT NOT NULL,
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


def connect(path: Path) -> sqlite3.Connection:
    """Open the file, or make it. It holds every hidden card, so only its owner may read it."""
    os.close(os.open(path, os.O_RDWR | os.O_CREAT, 0o600))
    path.chmod(0o600)
    db = sqlite3.connect(path)
    db.executescript(SCHEMA)
    with db:
        db.execute("BEGIN IMMEDIATE")
        if "name" not in [column[1] for column in db.execute("PRAGMA table_info(seats)")]:
            migrate(db)
    return db


def migrate(db: sqlite3.Connection) -> None:
    """Update a file from release 1.2, which kept names apart, and did not check them."""
    db.execute("ALTER TABLE seats ADD COLUMN name TEXT")
    db.execute("ALTER TABLE seats ADD COLUMN level INTEGER")
    db.execute("CREATE TABLE IF NOT EXISTS players (game, player, name, level)")
    seats = "SELECT game, player, players.name, players.level FROM seats LEFT JOIN players"
    first_named = {}
    for game, player, typed, level in db.execute(
        f"{seats} USING (game, player) ORDER BY players.level DESC, player"
    ).fetchall():
        try:
            name = names.checked(typed, player, first_named.get(game))
        except names.BadNameError:
            name = names.unnamed(player)
        first_named.setdefault(game, name)
        db.execute(
            "UPDATE seats SET name = ?, level = ? WHERE game = ? AND player = ?",
            (name, level, game, player),
        )
    db.execute("DROP TABLE players")
    db.execute("INSERT OR IGNORE INTO watch_keys SELECT lower(hex(randomblob(16))), id FROM games")
