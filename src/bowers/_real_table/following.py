"""Following a real game from one seat, where nobody knows the hidden cards.

The rules are never worked out a second time. Each report is played by the engine in an
invented hand that fits all that has been seen, and the new view is read off that hand.
"""

import random
import re
from collections.abc import Iterable, Sequence
from typing import cast

from bowers._beliefs.invention import invent
from bowers._core.arguments import listing, player_number, quote
from bowers._core.bits import NO_CARD, bit
from bowers._core.cards import Card
from bowers._core.english import counted
from bowers._core.errors import IllegalMoveError, RulesetError, SamplingError
from bowers._core.masks import mask_of
from bowers._core.moves import CardMove, Concealed, Move, Play, as_heard
from bowers._core.notation import in_order, normalise, parse_cards
from bowers._engine.ledger import REVOKED
from bowers._engine.log import Movement, SeenMove
from bowers._engine.position import Position
from bowers._engine.slots import (
    DECK_SLOT,
    FACE_UP_SLOT,
    HAND_SLOT,
    NOBODY,
    PLAYED_SLOT,
    UPCARD_SLOT,
)
from bowers._game.flow import attempt
from bowers._game.refusals import not_legal
from bowers._game.shorthand import read_move
from bowers._game.start import new_game
from bowers._real_table.refusals import (
    Miscount,
    Revealed,
    out_of_place,
    plain_revoke,
    why_impossible,
    why_not_new,
    zone_name,
)
from bowers._rules.ruleset import Ruleset
from bowers._views.sight import Sight, observe
from bowers._views.view import View

Cards = str | Card | Iterable[Card | str]

# Nearly every true report needs one or two tries, and a false one is usually refused unsearched.
_TRIES = 500
# How many cards a move shows may depend on hidden ones, so one wrong count proves nothing.
_MISCOUNTS = 30


def first_view(
    rules: Ruleset,
    player: object,
    hand: Cards,
    upcard: Cards | None,
    face_up: Sequence[Cards] | None,
    dealer: int,
    scores: tuple[int, int],
    saw: Cards,
) -> View | Miscount:
    """Return what a player sees of a fresh deal, as ``View.from_deal`` describes."""
    undealt = new_game(rules, decks=[], dealer=dealer, scores=scores)
    sight = observe(undealt._position, player_number(player))
    tops = _pile_tops(face_up)
    stated = [
        ("hand", HAND_SLOT + sight.player, _reported(hand)),
        ("upcard", UPCARD_SLOT, () if upcard is None else _reported(upcard)),
        *((f"face_up[{owner}]", FACE_UP_SLOT + owner, tops[owner]) for owner in (0, 1)),
    ]
    dealing = []
    for argument, slot, cards in stated:
        places = sight.plan.slots[slot].places[sight.dealer]
        if len(cards) != len(places):
            raise RulesetError(
                f"{rules.name} deals {counted(len(places), 'card')} to {zone_name(sight, slot)}, "
                f"but {argument} has {counted(len(cards), 'card')}"
            )
        for card, place in zip(cards, places, strict=True):
            dealing.append(Movement(DECK_SLOT, slot, 1, bit(card._number), bit(place), 0))
    named, others = [card for *_, cards in stated for card in cards], _reported(saw)
    if fault := why_not_new(sight, [*named, *others]):
        raise RulesetError(f"this cannot be the deal: {fault}")
    guess = SeenMove(None, NOBODY, None, tuple(dealing), 0)
    found = _search(sight, [guess], mask_of(named), others, saw, RulesetError("the deal"))
    if found is None:
        raise RulesetError(f"no deal of {rules.name} shows {listing(others, 'and')} in that way")
    return found


def next_view(view: View, given: object, saw: Cards) -> View | Miscount:
    """Return a view after one more move, as ``View.after`` describes."""
    if not isinstance(given, Move | str):
        raise TypeError(f"move must be a Move or its text, not {quote(given)}")
    sight, cards = view._sight, _reported(saw)
    if sight.turn == NOBODY:
        over = sight.ledger.winner != NOBODY
        why = "the game is over" if over else "the view awaits a deck: use View.from_deal"
        unread = given if isinstance(given, Move) else None
        raise IllegalMoveError(f"nobody can move, since {why}", unread)
    witness = _witness(sight)
    move, caught = _read(witness, given)
    penalised = sight.rules.illegal_play_penalty
    if caught and not penalised:
        raise IllegalMoveError("a revoke cannot stand without illegal_play_penalty", move)
    if sight.turn == sight.player:
        _check_own(witness, move)
    else:
        proof = plain_revoke(sight, witness, move)
        fault = out_of_place(sight, witness, move)
        if fault or (proof and not penalised):
            raise IllegalMoveError(f"the opponent cannot {move}: {fault or proof}", move)
        caught = caught or proof is not None
    named = [move.card] if isinstance(move, CardMove) else []
    if set(named) & set(cards):
        fault = f"saw lists only the other cards that a move shows, so leave out {named[0]}"
        raise IllegalMoveError(fault, move, sight.legal)
    if fault := why_not_new(sight, cards):
        raise IllegalMoveError(f"that cannot be what you saw: {fault}", move, sight.legal)

    # A card of another suit is taken to show a void, unless the opponent cannot have one.
    doubtful = penalised and isinstance(move, Play) and sight.turn != sight.player
    for revoked in [True] if caught else [False, True] if doubtful else [None]:
        words = f"{move}, a revoke," if revoked else str(move)
        subject = IllegalMoveError(words, move, sight.legal)
        found = _search(sight, _guesses(sight, move), mask_of(named), cards, saw, subject, revoked)
        if found is not None:
            return found
    raise IllegalMoveError(why_impossible(sight, move, cards, caught), move, sight.legal)


def accepted(found: View | Miscount) -> View:
    """Return the view that a report gave, or refuse the report."""
    if isinstance(found, Miscount):
        raise found.error
    return found


def _search(
    sight: Sight,
    guesses: list[SeenMove],
    named: int,
    saw: Sequence[Card],
    as_given: Cards,
    subject: Exception,
    revoked: bool | None = None,
) -> View | Miscount | None:
    """Find the view after a step that names some cards and shows those in ``saw``.

    A first hand, invented from a guess at the step, tells which cards the step shows and
    where from. The next is laid out with the reported cards in those places.
    """
    rng = random.Random(0)
    followers = sight.ranking.follows[sight.led] if revoked and sight.led != NO_CARD else 0
    likely = named | mask_of(saw) | followers
    reported: SeenMove | None = None
    miscounts: list[Revealed] = []
    for number in range(_TRIES):
        supposed = reported if reported and number % 4 else rng.choice(guesses)
        position = invent(sight, rng, supposed, rng.choice([likely, 0]))
        if position is None:
            continue
        if revoked not in (None, position.turn == NOBODY and position.ledger.ending == REVOKED):
            continue
        after = observe(position, sight.player)
        revealed = Revealed(sight, cast("SeenMove", after.last), named)
        if revealed.count != len(saw):
            miscounts.append(revealed)
            if reported is None and len(miscounts) == _MISCOUNTS:
                break
            continue
        if not revealed.is_one_group:
            in_order(as_given, "these cards in saw")
        if revealed.agrees_with(saw):
            return View(after)
        reported = revealed.as_reported(saw)
    if miscounts and reported is None:
        nearest = min(miscounts, key=lambda each: abs(each.count - len(saw)))
        return nearest.miscounted(subject, saw)
    return None


def _guesses(sight: Sight, move: Move) -> list[SeenMove]:
    """Suppose what a move must do to the opponent's hand, as far as that is plain."""
    movements: tuple[Movement, ...] = ()
    voids = [0]
    if sight.turn != sight.player and isinstance(move, Play):
        card = bit(move._number)
        if not sight.cards_in(FACE_UP_SLOT + sight.turn) & card:
            movements = (Movement(HAND_SLOT + sight.turn, PLAYED_SLOT, 1, card, 0, 0),)
        if sight.led != NO_CARD and not sight.ranking.follows[sight.led] & card:
            voids.append(sight.ranking.follows[sight.led])
    return [SeenMove(sight.last, sight.turn, move, movements, lacks) for lacks in voids]


def _witness(sight: Sight) -> Position:
    rng = random.Random(0)
    for _ in range(10 * _TRIES):  # The view is known to be true, so this is worth more tries.
        if (position := invent(sight, rng)) is not None:
            return position
    raise SamplingError("no deal was found that gives these moves and this table")


def _read(witness: Position, given: Move | str) -> tuple[Move, bool]:
    """Return a reported move, and whether it is said to be a revoke."""
    if isinstance(given, Move):
        return given, False
    words = normalise(given, "a move")
    if caught := re.fullmatch(r"revoke (.+)", words):
        return read_move(witness, f"play {caught[1]}"), True
    verb = words.rstrip("? ")
    for move in map(as_heard, witness.deal.plan.moves):
        if isinstance(move, Concealed) and verb == normalise(move.kind.verb, "a verb"):
            return move, False
    return read_move(witness, given, at_table=True), False


def _check_own(witness: Position, move: Move) -> None:
    """Refuse the player's own move as ``apply`` would. That depends only on what they see."""
    if isinstance(move, Concealed):
        message = f"cannot {move}: it is your turn, and only the opponent's cards are hidden"
        raise IllegalMoveError(message, move, witness.legal)
    if attempt(witness, move) is None:
        error = not_legal(witness, move)
        error.args = (f"it is your turn, and you {error}",)
        raise error


def _pile_tops(face_up: Sequence[Cards] | None) -> list[tuple[Card, ...]]:
    if face_up is None:
        return [(), ()]
    if not isinstance(face_up, tuple | list):
        raise TypeError(
            f"face_up must be a pair, of player 0's cards and then player 1's, not {quote(face_up)}"
        )
    if len(face_up) != 2:
        raise RulesetError(f"face_up must list two players' cards, not {len(face_up)}")
    return [_reported(in_order(cards, "face_up")) for cards in face_up]


def _reported(cards: Cards) -> tuple[Card, ...]:
    """Read one card or several."""
    return (cards,) if isinstance(cards, Card) else parse_cards(cards)
