"""Checking a ruleset and working out its plan."""

from __future__ import annotations

from collections import Counter
from collections.abc import Collection, Iterable, Mapping, Sequence
from typing import TYPE_CHECKING

from bowers._core.arguments import listing, quote
from bowers._core.cards import SUITS, Card, Suit
from bowers._core.errors import RulesetError
from bowers._core.moves import Concealed, Move
from bowers._core.notation import in_order
from bowers._engine.plan import Plan, Ranking
from bowers._engine.slots import ZoneSlot
from bowers._engine.zones import COVERED, DECK, FACE_UP, PLAYED, STANDARD_ZONES, STOCK, UPCARD, Zone
from bowers._rules.amended_phase import AmendedPhase
from bowers._rules.phase import Guest, Phase, moves_from
from bowers._rules.points import Points
from bowers._rules.standard_phases import (
    CallRound,
    DealerDiscard,
    DiscardDown,
    OrderRound,
    TrickPlay,
)

if TYPE_CHECKING:
    from bowers._rules.ruleset import Ruleset

Places = dict[Zone, list[int]]
# The engine can rely on the types of these phases' answers.
_OWN_PHASES = (OrderRound, CallRound, DealerDiscard, DiscardDown, TrickPlay, AmendedPhase)
_DERIVED = {"beats": "ranking", "suit_of": "ranking", "all_moves": "phases"}


def make_plan(rules: Ruleset) -> Plan:
    """Return a ruleset's plan, or say why there can be none."""
    try:
        _check_overrides(rules)
        deck = _deck(rules)
        phases = _phases(rules)
        by_dealer = [_places(rules, dealer) for dealer in (0, 1)]
        _check_supply(rules, phases, by_dealer[0])
        slots = [
            ZoneSlot(zone, number, [places.get(zone, []) for places in by_dealer])
            for number, zone in enumerate(_zones(by_dealer[0], phases))
        ]
        rankings = [_ranking(rules, deck, trump) for trump in (*SUITS, None)]
        moves = _moves(phases, deck)
        _check_scoring(rules)
    except RulesetError as error:
        raise RulesetError(f"{rules.name} is impossible: {error}") from None
    numbers = [card._number for card in deck]
    runners = [phase if type(phase) in _OWN_PHASES else Guest(phase) for phase in phases]
    shortcuts = [phase._shortcut() for phase in phases]
    return Plan(numbers, slots, phases, runners, shortcuts, moves, rankings, rules.tricks)


def plays_every_trick(plan: Plan) -> bool:
    """Tell whether a hand ends in trick play that can be neither cut short nor skipped."""
    return plan.ends_in_plain_tricks and type(plan.phases[-1]._origin()).begin is TrickPlay.begin


def _check_overrides(rules: Ruleset) -> None:
    """Refuse overrides that play would ignore."""
    for derived, source in _DERIVED.items():
        if _is_overridden(rules, derived):
            raise RulesetError(f"play would ignore its `{derived}`: override `{source}` instead")


def _check_scoring(rules: Ruleset) -> None:
    if type(rules.revoke_points) is not int:
        raise RulesetError(f"revoke_points must be an integer, not {quote(rules.revoke_points)}")
    rows = rules.scoring if isinstance(rules.scoring, Mapping) else {}
    is_table = 0 in rows and all(
        isinstance(row, Points) and all(type(number) is int for number in (tricks, *row))
        for tricks, row in rows.items()
    )
    if not is_table and not _is_overridden(rules, "score"):
        raise RulesetError(
            "`scoring` must map numbers of tricks to Points of integers, with a row for 0"
        )


def _is_overridden(rules: Ruleset, name: str) -> bool:
    author = next(cls for cls in type(rules).__mro__ if name in vars(cls))
    return "_plan" not in vars(author)  # Only Ruleset itself has that.


def _deck(rules: Ruleset) -> tuple[Card, ...]:
    cards = rules.deck if isinstance(rules.deck, Collection) else ()
    if not cards or not all(isinstance(card, Card) for card in cards):
        raise RulesetError("its `deck` must be cards, as deck_from or parse_cards gives them")
    repeated = [card for card, count in Counter(rules.deck).items() if count > 1]
    if repeated:
        raise RulesetError(f"its deck repeats {listing(repeated, 'and')}")
    return tuple(sorted(rules.deck))


def _phases(rules: Ruleset) -> list[Phase]:
    given = rules.phases()
    if not isinstance(given, Iterable):
        raise RulesetError(f"`phases` must return a sequence of phases, not {quote(given)}")
    phases = list(in_order(given, "phases"))
    if not phases:
        raise RulesetError("it has no phases")
    for phase in phases:
        if not isinstance(phase, Phase):
            raise RulesetError(f"`phases` must return Phase instances, not {quote(phase)}")
        if not isinstance(phase.name, str) or phase.name in ("", "over", "awaiting-deck"):
            raise RulesetError(f"the phase {type(phase).__name__} needs a `name` of its own")
        if type(phase.draws) is not int or phase.draws < 0:
            raise RulesetError(f"the phase {phase.name!r} must give `draws` as a number from 0 up")
    return phases


def _places(rules: Ruleset, dealer: int) -> Places:
    """Find the deck positions that the layout sends to each zone."""
    if not isinstance(rules.layout, Sequence):
        raise RulesetError(f"`layout` must be a list, not {quote(rules.layout)}")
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
            if dealt + count > len(rules.deck):
                raise RulesetError(f"it deals more than the {len(rules.deck)} cards of its deck")
            places.setdefault(zone, []).extend(range(dealt, dealt + count))
            dealt += count
    places.setdefault(STOCK, []).extend(range(dealt, len(rules.deck)))
    return places


def _check_supply(rules: Ruleset, phases: list[Phase], places: Places) -> None:
    counts = Counter({zone: len(positions) for zone, positions in places.items()})
    draws = sum(phase.draws for phase in phases)
    if draws > counts[STOCK]:
        raise RulesetError(f"it may draw {draws} cards from a stock of {counts[STOCK]}")
    if type(rules.tricks) is not int or rules.tricks < 1:
        raise RulesetError(f"`tricks` must be at least 1, not {quote(rules.tricks)}")
    # An upcard is always paid for with a discard, but other shared zones may be taken.
    in_play = len(rules.deck) - (counts[STOCK] - draws) - counts[UPCARD]
    if 2 * rules.tricks > in_play:
        raise RulesetError(
            f"{rules.tricks} tricks take {2 * rules.tricks} cards, but only {in_play} "
            "are dealt or drawn"
        )
    if counts[COVERED[0]] > counts[FACE_UP[0]]:
        raise RulesetError("it deals more covered cards than face-up cards to cover them")
    if counts[UPCARD] > 1:
        raise RulesetError("it deals more than one upcard")
    if counts[PLAYED] or counts[DECK]:
        raise RulesetError("it deals to PLAYED or DECK, which only the engine fills")
    for phase in phases:
        phase.check(rules)


def _zones(places: Places, phases: list[Phase]) -> list[Zone]:
    declared = [zone for phase in phases for zone in phase.zones]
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


def _ranking(rules: Ruleset, deck: tuple[Card, ...], trump: Suit | None) -> Ranking:
    suits = rules.ranking(trump)
    if not isinstance(suits, Mapping):
        raise RulesetError(f"`ranking` must map each Suit to its cards, not be {quote(suits)}")
    if Counter(card for suit in SUITS for card in suits.get(suit, ())) != Counter(deck):
        raise RulesetError(f"`ranking({trump!r})` must list each card of the deck once")
    return Ranking(trump, {s: in_order(cards, "a ranking") for s, cards in suits.items()})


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
