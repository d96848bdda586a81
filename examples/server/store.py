"""Games: every one in SQLite, and those in use in memory too.

A change is on disk before anyone hears of it. Use a store only from the event loop's thread.
Nothing is awaited during a change, so two moves sent at once are judged one after the other.
"""

import asyncio
import hashlib
import json
import secrets
from collections import OrderedDict
from collections.abc import Iterator
from contextlib import contextmanager, suppress
from pathlib import Path
from typing import Any, NamedTuple
from weakref import WeakValueDictionary

import database
import names

import bowers

MOST_HANDS = 10_000  # In memory, over all games. A state keeps each hand of its game alive.


class Seat(NamedTuple):
    """Who sits in a seat: a person, or a bot of some level."""

    token_hash: str
    name: str
    level: int | None = None


class Game(NamedTuple):
    """A game at one moment. Its `id` gives a free seat, and its `watch` key does not."""

    id: str
    watch: str
    state: bowers.State
    seats: dict[int, Seat]  # By player, for the seats that are taken.

    @property
    def bot(self) -> int | None:
        """The player who is a bot, if one is."""
        return next((player for player, seat in self.seats.items() if seat.level), None)

    @property
    def hands(self) -> int:
        return len(self.state.results) + 1

    def player_with(self, token: str) -> int | None:
        """Return the player whose token this is, if it is anyone's in this game."""
        return next((n for n, seat in self.seats.items() if seat.token_hash == hashed(token)), None)


class UnknownGameError(Exception):
    """No game has this id or watch key."""


class ConflictError(Exception):
    """The game as it stands does not allow this."""


class Store:
    def __init__(self, path: Path, most_hands: int = MOST_HANDS) -> None:
        self._db = database.connect(path)
        self._data_version = None
        self._live: OrderedDict[str, Game] = OrderedDict()  # The most recently used is last.
        self._hands, self._most_hands = 0, most_hands
        self._changes: WeakValueDictionary[str, asyncio.Event] = WeakValueDictionary()

    def game(self, game: str) -> Game:
        """Return a game as it stands."""
        (version,) = self._db.execute("PRAGMA data_version").fetchone()
        if version != self._data_version:  # Another program has written to the file.
            self._live.clear()
            self._hands, self._data_version = 0, version
        return self._keep(self._live.get(game) or self._read(game))

    def watched_by(self, key: str) -> Game:
        row = self._db.execute("SELECT game FROM watch_keys WHERE key = ?", (key,)).fetchone()
        if row is None:
            raise UnknownGameError("there is no game to watch with this key; it may be cancelled")
        return self.game(row[0])

    def add(self, state: bowers.State, bot_name: str | None, level: int | None) -> str:
        """Keep a new game, with any bot as player 1, and return its id."""
        game = secrets.token_hex(16)
        with self._db:
            self._db.execute("INSERT INTO games VALUES (?, ?)", (game, bowers.dumps(state)))
            self._db.execute("INSERT INTO watch_keys VALUES (?, ?)", (secrets.token_hex(16), game))
            if level:  # No token has an empty hash.
                self._db.execute(
                    "INSERT INTO seats VALUES (?, 1, '', ?, ?)", (game, bot_name, level)
                )
        return game

    def take_seat(self, game: str, name: str, token: str) -> int:
        """Return the seat that a token holds, after giving it the first free one if it has none."""
        with self._changing(game) as now:
            if (player := now.player_with(token)) is not None:
                return player
            if len(now.seats) == 2:
                raise ConflictError("both seats of this game are taken")
            if now.state.is_over:
                raise ConflictError("this game is over")
            player = 1 if 0 in now.seats else 0
            other = now.seats.get(1 - player)
            seat = Seat(hashed(token), names.checked(name, player, other and other.name))
            self._db.execute("INSERT INTO seats VALUES (?, ?, ?, ?, ?)", (game, player, *seat))
        self._keep(now._replace(seats={**now.seats, player: seat}))
        return player

    def move(self, seen: Game, player: int, move: bowers.Move | str) -> Game:
        """Make a move in a game, if that still stands as it was seen."""
        with self._changing(seen.id, seen.state) as now:
            state = bowers.apply(now.state, move, player=player)
            if state.is_over:
                self._write_record(now.id, state)
            else:
                # Keep the standard spelling, since the meaning of shorthand may change.
                look = bowers.view if len(state.results) < now.hands else bowers.last_hand
                made = (now.id, player, str(look(state, player).events[-1].move))
                self._db.execute("INSERT INTO moves VALUES (NULL, ?, ?, ?)", made)
        return self._keep(now._replace(state=state))

    def rewrite(self, seen: Game, state: bowers.State) -> Game:
        """Give a game another state, as after a resignation or an undo."""
        with self._changing(seen.id, seen.state) as now:
            self._write_record(now.id, state)
        return self._keep(now._replace(state=state))

    def cancel(self, game: str) -> None:
        """Delete a game that nobody has joined."""
        with self._changing(game) as now:
            if len(now.seats) == 2:
                raise ConflictError("this game has been joined, so it can only be resigned")
            for part in ("moves", "seats", "watch_keys", "reviews"):
                self._db.execute(f"DELETE FROM {part} WHERE game = ?", (game,))
            self._db.execute("DELETE FROM games WHERE id = ?", (game,))
        self._forget(game)

    def add_review(self, seen: Game, found: list[Any]) -> None:
        """Keep what the expert found in a finished game."""
        with self._changing(seen.id, seen.state):
            self._db.execute("REPLACE INTO reviews VALUES (?, ?)", (seen.id, json.dumps(found)))

    def review(self, game: str) -> list[Any] | None:
        """Return what the expert found in a game, or `None` if it has not looked yet."""
        row = self._db.execute("SELECT found FROM reviews WHERE game = ?", (game,)).fetchone()
        return json.loads(row[0]) if row else None

    async def change_in(self, game: str, seconds: float) -> None:
        """Wait until a game may have changed, but no longer than so many seconds."""
        change = self._changes.setdefault(game, asyncio.Event())
        with suppress(TimeoutError):
            await asyncio.wait_for(change.wait(), seconds)

    def end_waits(self) -> None:
        for change in self._changes.values():
            change.set()

    @contextmanager
    def _changing(self, game: str, seen: bowers.State | None = None) -> Iterator[Game]:
        """Give a game to be changed in one transaction, and then wake whoever waits for that."""
        with self._db:
            self._db.execute("BEGIN IMMEDIATE")
            now = self.game(game)
            if seen is not None and seen != now.state:
                raise ConflictError("the game has moved on")
            yield now
        if change := self._changes.pop(game, None):
            change.set()

    def _write_record(self, game: str, state: bowers.State) -> None:
        self._db.execute("UPDATE games SET record = ? WHERE id = ?", (bowers.dumps(state), game))
        self._db.execute("DELETE FROM moves WHERE game = ?", (game,))
        self._db.execute("DELETE FROM reviews WHERE game = ?", (game,))

    def _read(self, game: str) -> Game:
        def rows(query: str) -> list[Any]:
            return self._db.execute(query, (game,)).fetchall()

        found = rows("SELECT key, record FROM games JOIN watch_keys ON game = id WHERE id = ?")
        if not found:
            raise UnknownGameError("there is no game with this id; it may be cancelled")
        ((watch, record),) = found
        state = bowers.loads(record)
        for player, move in rows("SELECT player, move FROM moves WHERE game = ? ORDER BY id"):
            state = bowers.apply(state, move, player=player)
        seats = rows("SELECT player, token_hash, name, level FROM seats WHERE game = ?")
        return Game(game, watch, state, {player: Seat(*seat) for player, *seat in seats})

    def _keep(self, game: Game) -> Game:
        """Hold a game in memory, in place of those that have gone longest unused."""
        self._forget(game.id)
        while self._live and self._hands + game.hands > self._most_hands:
            self._forget(next(iter(self._live)))
        self._live[game.id] = game
        self._hands += game.hands
        return game

    def _forget(self, game: str) -> None:
        if game in self._live:
            self._hands -= self._live.pop(game).hands


def hashed(token: str) -> str:
    return hashlib.sha256(token.encode()).hexdigest()
