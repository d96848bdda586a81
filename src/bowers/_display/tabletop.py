"""The table as a screen shows it. It reads only a view, unless it is given more on purpose."""

import functools
from collections.abc import Iterable, Mapping, Sequence
from typing import Literal

import attrs

from bowers._core import moves
from bowers._core.arguments import printable
from bowers._core.cards import CARDS, JOKER, Card
from bowers._core.english import capitalised, card_in_words, joined, suit_in_words
from bowers._core.moves import CardMove, Move
from bowers._display import shape
from bowers._display.help import help_at
from bowers._display.meanings import meaning_at
from bowers._display.moment import Moment
from bowers._display.narration import (
    People,
    bid_in_words,
    bower_title,
    people_named,
    resignation,
    standing,
)
from bowers._display.stakes import goal
from bowers._engine.plan import Ranking
from bowers._engine.slots import FACE_UP_SLOT
from bowers._engine.zones import COVERED, FACE_UP, HAND, PLAYED, Zone
from bowers._game.results import Trick
from bowers._rules.standard_phases import TrickPlay
from bowers._views.events import Contents, piles_of
from bowers._views.sight import SPECTATOR
from bowers._views.view import View

_LABELS: dict[type[Move], str] = {  # Where the narrator's words would not suit a button.
    moves.TakeDummy: "take the dummy",
    moves.Swap: "swap the hand",
    moves.DrawCards: "finish discarding",
}
_COVERED = "A face-down card cannot be played. It is turned up after the trick that uncovers it."

zone_id = functools.lru_cache(maxsize=256)(Zone.__str__)


class Faces:
    """How the cards look under one ranking. Each answer is the caller's own copy."""

    def __init__(self, ranking: Ranking) -> None:
        self._place_in_hand = ranking.place_in_hand.__getitem__
        self._faces: list[shape.SceneCard] = [
            {
                "text": str(card),
                "name": card.name,
                "rank": str(card) if card == JOKER else card.symbol[:-1],
                "suit": card.symbol[-1],
                "colour": "red" if card.suit.is_red else "black",
                "trump": ranking.suit_of[card._number] is ranking.trump,
                "title": bower_title(card, ranking),
            }
            for card in CARDS
        ]

    def one(self, card: Card | None) -> shape.SceneCard | None:
        """Show a card, if there is one."""
        return None if card is None else self._faces[card._number].copy()

    def row(self, cards: Sequence[Card], *, sort: bool = True) -> list[shape.SceneCard]:
        """Show cards as a player holds them, or else in the order given."""
        numbers = [card._number for card in cards]
        if sort:
            numbers.sort(key=self._place_in_hand)
        return [self._faces[number].copy() for number in numbers]

    def trick(self, trick: Trick) -> shape.SceneTrick:
        """Show a trick."""
        cards = self.row(trick.cards, sort=False)
        return {"leader": trick.leader, "cards": cards, "winner": trick.winner}


faces_under = functools.lru_cache(maxsize=256)(Faces)


def tabletop(
    view: View, names: Sequence[str] | None = None, revealed: Mapping[Zone, Contents] | None = None
) -> shape.Tabletop:
    """Lay out a player's or an onlooker's table, or the whole of it if it is ``revealed``."""
    people, faces = people_named(names, view.player), faces_under(view._sight.ranking)
    contents = view.zones if revealed is None else revealed
    piles = [_piles(view, player, contents, faces) for player in (0, 1)]
    zones = _zones(contents, piles, faces)
    tricks = [faces.trick(trick) for trick in view.tricks]
    unfinished = tricks.pop() if tricks and tricks[-1]["winner"] is None else None
    bids, roles = view.bids, {"dealer": view.dealer, "maker": view.maker}
    seats: list[shape.SceneSeat] = [
        {
            "name": people[seat].title,
            "score": view.scores[seat],
            "tricks": view.tricks_won[seat],
            "roles": [role for role, holder in roles.items() if holder == seat],
            "bids": [label(bid, view, view.maker == 1 - seat) for by, bid in bids if by == seat],
            "zones": zones[seat],
            "piles": piles[seat],
        }
        for seat in (0, 1)
    ]
    is_scored = view.turn is None and view.resigned is None and view._sight.last is not None
    now = None if view.turn is None else Moment(view, view.turn, people)
    return {
        "rules": printable(view.rules.name),
        "goal": goal(view.rules, view.scores, people),
        "hand": len(view.results) + (not is_scored),
        "player": view.player if view.player < SPECTATOR and revealed is None else None,
        "turn": view.turn,
        "winner": view.winner,
        "status": _status(view, people),
        "help": help_at(now) if now else "",
        "seats": seats,
        "zones": zones[None],
        "trump": _trump(view),
        "trick": unfinished,
        "tricks": tricks,
        "moves": [_move(move, now) for move in menu(view)] if now else [],
    }


def menu(view: View) -> list[Move]:
    """Return the legal moves in the order to show them: words first, and cards as they are held."""
    order = view._sight.ranking.place_in_hand
    return sorted(
        view.legal_moves,
        key=lambda m: (m.verb, order[m.card._number]) if isinstance(m, CardMove) else (),
    )


def label(move: Move, view: View, is_defender: bool) -> str:
    """Return a move as its button reads."""
    if isinstance(move, CardMove):
        return _card_label(move)
    return capitalised(_bid_phrase(move, view, is_defender))


def _bid_phrase(move: Move, view: View, is_defender: bool) -> str:
    phrase = _LABELS.get(type(move)) or bid_in_words(move, view, is_defender=is_defender)
    return phrase or printable(move)


@functools.lru_cache(maxsize=256)
def _card_label(move: CardMove) -> str:
    if type(move).__str__ is not Move.__str__:  # A plug-in's own text is shown as it is.
        return capitalised(printable(move))
    _, *others = attrs.astuple(move, recurse=False)
    return capitalised(
        printable(" ".join([move.verb, card_in_words(move.card), *map(str, others)]))
    )


def is_no_trump(view: View) -> bool:
    """Tell a hand that is played without trump from one whose trump is still to be made."""
    if view.trump is not None or view.maker is None:
        return False
    is_called = any(move.verb == moves.CallNoTrump.verb for _, move in view.bids)
    return is_called or view.phase == TrickPlay.name or bool(view.tricks)


def _move(move: Move, now: Moment) -> shape.SceneMove:
    return {
        "text": str(move),
        "label": label(move, now.view, is_defender=now.view.maker == 1 - now.turn),
        "card": str(move.card) if isinstance(move, CardMove) else None,
        "meaning": meaning_at(now, move),
    }


def _trump(view: View) -> shape.SceneTrump | None:
    if (suit := view.trump) is None:
        return {"name": "no trump", "suit": "", "colour": "black"} if is_no_trump(view) else None
    colour: Literal["red", "black"] = "red" if suit.is_red else "black"
    return {"name": suit_in_words(suit), "suit": suit.symbol, "colour": colour}


def _status(view: View, people: People) -> str:
    if view.resigned is not None:
        return resignation(view.resigned, people)
    if view.winner is not None:
        return standing(view.scores, view.winner, people)
    if view.turn is None:
        return "Waiting for a deck."
    if view.turn != view.player:
        return f"Waiting for {people[view.turn]}."
    return f"Your turn: {joined(list(dict.fromkeys(_choices(view))), 'or')}."


def _choices(view: View) -> Iterable[str]:
    for move in view.legal_moves:
        if isinstance(move, CardMove):
            is_lead = type(move) is moves.Play and view.led is None
            yield "lead a card" if is_lead else f"{printable(move.verb)} a card"
        else:
            yield _bid_phrase(move, view, is_defender=view.maker == 1 - view.player)


def _piles(
    view: View, player: int, contents: Mapping[Zone, Contents], faces: Faces
) -> list[shape.ScenePile]:
    """Return a player's piles, or none once they have all been played."""
    if not (contents[FACE_UP[player]].count or contents[COVERED[player]].count):
        return []
    beneath = iter(contents[COVERED[player]].cards)
    piles: list[shape.ScenePile] = [
        {
            "top": faces.one(pile.top),
            "covered": pile.covered,
            "under": faces.one(next(beneath, None) if pile.covered else None),
            "why_not": _COVERED if pile.covered else None,
        }
        for pile in piles_of(view._sight, FACE_UP_SLOT + player)
    ]
    return piles if any(pile["top"] or pile["covered"] for pile in piles) else []


def _zones(
    contents: Mapping[Zone, Contents], piles: list[list[shape.ScenePile]], faces: Faces
) -> dict[int | None, list[shape.SceneZone]]:
    """Return each owner's zones, hand first, without the cards of piles and tricks."""
    zones: dict[int | None, list[shape.SceneZone]] = {0: [], 1: [], None: []}
    tops = [pile["top"] for row in piles for pile in row]
    for zone, held in contents.items():
        # A covered card was dealt to a pile, and leaves it only by being turned up.
        if not held.count or zone == PLAYED or zone in COVERED:
            continue
        cards = faces.row(held.cards, sort=zone.seen_by != "nobody") if held.cards else []
        if zone in FACE_UP and not (cards := [card for card in cards if card not in tops]):
            continue
        is_open = zone.seen_by == "everyone"
        shown: shape.SceneZone = {
            "id": zone_id(zone),
            "label": printable(zone.name),
            "kind": "hand" if zone in HAND else "open" if is_open else "aside",
            "cards": cards,
            "unseen": held.count - len(held.cards),
        }
        zones[zone.owner].append(shown)
    return zones
