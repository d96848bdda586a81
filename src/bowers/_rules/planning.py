"""Turning a rulebook into the plan that the engine reads, if it can be played."""

from __future__ import annotations

from collections import Counter
from typing import TYPE_CHECKING

from bowers._core.arguments import quote
from bowers._core.cards import Card
from bowers._core.errors import RulesetError
from bowers._core.moves import Concealed, Move
from bowers._core.notation import is_unordered
from bowers._engine.plan import Plan, Ranking
from bowers._engine.slots import ZoneSlot
from bowers._engine.zones import COVERED, DECK, FACE_UP, PLAYED, STANDARD_ZONES, STOCK, UPCARD, Zone
from bowers._rules.amended_phase import AmendedPhase
from bowers._rules.phase import Guest, Phase, moves_from
from bowers._rules.rulebook import Rulebook
from bowers._rules.standard_phases import (
    CallRound,
    DealerDiscard,
    DiscardDown,
    OrderRound,
    TrickPlay,
)
from bowers._rules.variant import TRUMPS, blaming, checked_deck, checked_phases, checked_ranking

if TYPE_CHECKING:
    from bowers._rules.ruleset import Ruleset

Places = dict[Zone, list[int]]
# The engine can rely on the types of these phases' answers.
_OWN_PHASES = (OrderRound, CallRound, DealerDiscard, DiscardDown, TrickPlay, AmendedPhase)


def make_plan(rules: Ruleset, book: Rulebook) -> Plan:
    """Plan a rulebook, with the ruleset's layout and tricks, or say why there can be no plan."""
    with blaming(rules):
        deck = tuple(sorted(checked_deck(book.deck)))
        phases = checked_phases(book.phases())
        by_dealer = [_places(rules, len(deck), dealer) for dealer in (0, 1)]
        _check_supply(len(deck), rules.tricks, phases, by_dealer[0])
        slots = [
            ZoneSlot(zone, number, [places.get(zone, []) for places in by_dealer])
            for number, zone in enumerate(_zones(by_dealer[0], phases))
        ]
        rankings = [Ranking(t, checked_ranking(book.ranking(t), t, deck)) for t in TRUMPS]
        moves = _moves(phases, deck)
    numbers = [card._number for card in deck]
    runners = [phase if type(phase) in _OWN_PHASES else Guest(phase) for phase in phases]
    shortcuts = [phase._shortcut() for phase in phases]
    return Plan(numbers, slots, phases, runners, shortcuts, moves, rankings, rules.tricks)


def plays_every_trick(plan: Plan) -> bool:
    """Tell whether a hand ends in trick play that can be neither cut short nor skipped."""
    return plan.ends_in_plain_tricks and type(plan.phases[-1]._origin()).begin is TrickPlay.begin


def _places(rules: Ruleset, deck_size: int, dealer: int) -> Places:
    """Find the deck positions that the layout sends to each zone."""
    places: Places = {}
    dealt = 0
    for entry in rules.layout:
        match entry:
            case (Zone(owner=None) as zone, int(count)) if count > 0:
                zones = [zone]
            case ((Zone(owner=0), Zone(owner=1)) as pair, int(count)) if count > 0:
                zones = [pair[1 - dealer], pair[dealer]]
            case _:
                raise RulesetError(
                    "each entry of `layout` must be a shared zone or a per_player pair, "
                    "and a number of cards, as in (HAND, 5)"
                )
        for zone in zones:
            if dealt + count > deck_size:
                raise RulesetError(f"it deals more than the {deck_size} cards of its deck")
            places.setdefault(zone, []).extend(range(dealt, dealt + count))
            dealt += count
    places.setdefault(STOCK, []).extend(range(dealt, deck_size))
    return places


def _check_supply(deck_size: int, tricks: int, phases: list[Phase], places: Places) -> None:
    counts = Counter({zone: len(positions) for zone, positions in places.items()})
    draws = sum(phase.draws for phase in phases)
    if draws > counts[STOCK]:
        raise RulesetError(f"it may draw {draws} cards from a stock of {counts[STOCK]}")
    # An upcard is always paid for with a discard, but other shared zones may be taken.
    in_play = deck_size - (counts[STOCK] - draws) - counts[UPCARD]
    if 2 * tricks > in_play:
        raise RulesetError(
            f"{tricks} tricks take {2 * tricks} cards, but only {in_play} are dealt or drawn"
        )
    if counts[COVERED[0]] > counts[FACE_UP[0]]:
        raise RulesetError("it deals more covered cards than face-up cards to cover them")
    if counts[UPCARD] > 1:
        raise RulesetError("it deals more than one upcard")
    if counts[PLAYED] or counts[DECK]:
        raise RulesetError("it deals to PLAYED or DECK, which only the engine fills")


def _zones(places: Places, phases: list[Phase]) -> list[Zone]:
    declared: list[Zone] = []
    for phase in phases:
        declared += sorted(phase.zones, key=str) if is_unordered(phase.zones) else phase.zones
    if not all(isinstance(zone, Zone) for zone in declared):
        raise RulesetError("a phase's `zones` must be a flat tuple of Zone values")
    if not all(isinstance(zone.name, str) and zone.name for zone in [*places, *declared]):
        raise RulesetError("each zone needs some text as its `name`")
    zones = list(dict.fromkeys([*STANDARD_ZONES, *sorted(places, key=str), *declared]))
    for zone in zones:
        if zone.seen_by not in ("nobody", "owner", "everyone"):
            raise RulesetError(f"{zone} must be seen by 'nobody', 'owner' or 'everyone'")
        if zone.owner not in ((0, 1) if zone.seen_by == "owner" else (0, 1, None)):
            raise RulesetError(f"{zone} needs player 0 or 1 as its owner: use per_player")
    _refuse_namesakes(zones, "zones")
    return zones


def _moves(phases: list[Phase], deck: tuple[Card, ...]) -> tuple[Move, ...]:
    declared = [move for phase in phases for move in moves_from(phase.all_moves(deck), "all_moves")]
    for move in declared:
        if not isinstance(move, Move) or isinstance(move, Concealed):
            raise RulesetError(f"`all_moves` must give Move instances, not {quote(move)}")
        if not getattr(move, "verb", ""):
            raise RulesetError(f"the move {type(move).__name__} needs a `verb`")
    moves = list(dict.fromkeys(declared))
    _refuse_namesakes(moves, "moves")
    return tuple(moves)


def _refuse_namesakes(things: list[Zone] | list[Move], what: str) -> None:
    """Records hold zones and moves as text, so no two may read alike."""
    for text, count in Counter(str(thing).lower() for thing in things).items():
        if count > 1:
            raise RulesetError(f"two different {what} are both written {quote(text)}")
