"""The keys of a scene. ``schema.py`` makes its JSON Schema, and docs/formats.md explains each."""

from typing import Annotated, Literal, TypeAlias, TypedDict

# Each annotation is a keyword of JSON Schema, with its value.
_Player: TypeAlias = Annotated[int, ("minimum", 0), ("maximum", 1)]
_Count: TypeAlias = Annotated[int, ("minimum", 0)]
_Ordinal: TypeAlias = Annotated[int, ("minimum", 1)]
_Pair: TypeAlias = Annotated[list[int], ("minItems", 2), ("maxItems", 2)]


class SceneCard(TypedDict):
    """A card's face, under the trump of the moment."""

    text: str
    name: str
    rank: str
    suit: str
    colour: Literal["red", "black"]
    trump: bool
    title: str | None


class SceneZone(TypedDict):
    """Cards that lie together, in the order to show them."""

    id: str
    label: str
    kind: Literal["hand", "open", "aside"]
    cards: list[SceneCard]
    unseen: _Count


class ScenePile(TypedDict):
    """A face-up card, and the face-down one that may lie under it."""

    top: SceneCard | None
    covered: bool
    under: SceneCard | None
    why_not: str | None


class SceneSeat(TypedDict):
    """A player, and what lies in front of them."""

    name: str
    score: int
    tricks: _Count
    roles: list[str]
    bids: list[str]
    zones: list[SceneZone]
    piles: list[ScenePile]


class SceneTrump(TypedDict):
    """The trump suit, or the fact that the hand is played without one."""

    name: str
    suit: str
    colour: Literal["red", "black"]


class SceneTrick(TypedDict):
    """The lead, and any answer."""

    leader: _Player
    cards: list[SceneCard]
    winner: _Player | None


class SceneMove(TypedDict):
    """Something that the player may do."""

    text: str
    label: str
    card: str | None
    meaning: str


class SceneTransfer(TypedDict):
    """Cards that went from one zone to another."""

    source: str
    target: str
    cards: list[SceneCard]
    unseen: _Count


class SceneResult(TypedDict):
    """How a hand ended. Lists are indexed by player."""

    text: str
    tricks: _Pair
    points: _Pair
    scores: _Pair


class SceneEntry(TypedDict):
    """A deal, a move or a resignation, and all that came of it."""

    kind: Literal["deal", "move", "resignation"]
    hand: _Ordinal
    player: _Player
    text: str
    bid: str | None
    transfers: list[SceneTransfer]
    trick: SceneTrick | None
    result: SceneResult | None


class Tabletop(TypedDict):
    """The part of a scene that one view can give. Text, pictures and JSON are all made from it."""

    rules: str
    goal: str
    hand: _Ordinal
    player: _Player | None
    turn: _Player | None
    winner: _Player | None
    status: str
    help: str
    seats: Annotated[list[SceneSeat], ("minItems", 2), ("maxItems", 2)]
    zones: list[SceneZone]
    trump: SceneTrump | None
    trick: SceneTrick | None
    tricks: list[SceneTrick]
    moves: list[SceneMove]


class Scene(Tabletop):
    """What :func:`scene` returns: plain JSON values, from which any screen can draw a game.

    ``seats``, ``zones``, ``trick`` and ``trump`` are the table, and ``status`` says what it
    waits for. ``help`` explains that decision. ``moves`` is what the player may do, and
    ``why_not`` explains their other cards. ``log`` tells what has happened, ``cursor`` counts the
    whole game's entries, and ``stamp`` changes whenever they do. Later releases may add keys, and
    never remove one.
    """

    why_not: dict[str, str]
    log: list[SceneEntry]
    cursor: _Count
    stamp: str
