"""Following a real game from one seat, where nobody knows the hidden cards.

The rules are never worked out a second time. Each report is played by the engine in an
invented hand that fits all that has been seen, and the new view is read off that hand.
"""

from collections.abc import Iterable, Sequence
from typing import NamedTuple

from bowers._core.arguments import listing, player_number, quote
from bowers._core.bits import bit
from bowers._core.cards import Card
from bowers._core.english import counted
from bowers._core.errors import IllegalMoveError, RulesetError
from bowers._core.moves import CardMove, Concealed, Move, Play
from bowers._core.notation import in_order, normalise, parse_cards
from bowers._engine.log import Movement, SeenMove
from bowers._engine.position import Position
from bowers._engine.slots import DECK_SLOT, FACE_UP_SLOT, HAND_SLOT, NOBODY, UPCARD_SLOT
from bowers._game.flow import attempt
from bowers._game.refusals import not_legal
from bowers._game.shorthand import hidden_move, read_move
from bowers._game.start import new_game
from bowers._real_table.refusals import (
    Miscount,
    out_of_place,
    plain_revoke,
    why_impossible,
    why_miscounted,
    why_not_new,
    zone_name,
)
from bowers._real_table.search import Claim, any_position, guesses_at, search
from bowers._real_table.shown import Shown
from bowers._rules.ruleset import Ruleset
from bowers._views.sight import Sight, observe
from bowers._views.view import View

Cards = str | Card | Iterable[Card | str]


class Report(NamedTuple):
    """A move as a player reports it, and whether they say that it was a revoke."""

    move: Move
    is_revoke: bool = False

    def __str__(self) -> str:
        if self.is_revoke and isinstance(self.move, Play):
            return f"revoke {self.move.card}"
        return str(self.move)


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
    arguments = [
        ("hand", HAND_SLOT + sight.player, _reported(hand)),
        ("upcard", UPCARD_SLOT, () if upcard is None else _reported(upcard)),
        ("face_up[0]", FACE_UP_SLOT, tops[0]),
        ("face_up[1]", FACE_UP_SLOT + 1, tops[1]),
    ]
    named: list[Card] = []
    dealing: list[Movement] = []
    for argument, slot, cards in arguments:
        named += cards
        dealing += _dealing(sight, argument, slot, cards)
    others = _reported(saw)
    if fault := why_not_new(sight, [*named, *others]):
        raise RulesetError(f"this cannot be the deal: {fault}")

    guess = SeenMove(None, NOBODY, None, tuple(dealing), 0)
    found = search(sight, Claim([guess], named, others, saw))
    if found is None:
        raise RulesetError(f"no deal of {rules.name} shows {listing(others, 'and')} in that way")
    if isinstance(found, Shown):
        wanted = found.wanted()
        return Miscount(wanted, RulesetError(f"the deal {why_miscounted(wanted, others)}"))
    return found


def next_view(view: View, given: object, saw: Cards) -> View | Miscount:
    """Return a view after one more move, as ``View.after`` describes."""
    if not isinstance(given, Report | Move | str):
        raise TypeError(f"move must be a Move or its text, not {quote(given)}")
    sight, cards = view._sight, _reported(saw)
    witness = _witness(sight, given)
    move, is_revoke = _read(witness, given)
    if is_revoke and not sight.rules.illegal_play_penalty:
        raise IllegalMoveError("a revoke cannot stand without illegal_play_penalty", move)
    if sight.turn == sight.player:
        _check_own(witness, move)
    else:
        _check_opponents(sight, witness, move)
        is_revoke = is_revoke or plain_revoke(sight, witness, move) is not None
    _check_saw(sight, move, cards)

    named = [move.card] if isinstance(move, CardMove) else []
    for revoked in _readings(sight, move, is_revoke):
        found = search(sight, Claim(guesses_at(sight, move), named, cards, saw, revoked))
        if isinstance(found, Shown):
            wanted, subject = found.wanted(), f"{move}, a revoke," if revoked else str(move)
            message = f"{subject} {why_miscounted(wanted, cards)}"
            return Miscount(wanted, IllegalMoveError(message, move, sight.legal))
        if found is not None:
            return found
    raise IllegalMoveError(why_impossible(sight, move, cards, is_revoke), move, sight.legal)


def accepted(found: View | Miscount) -> View:
    """Return the view that a report gave, or refuse the report."""
    if isinstance(found, Miscount):
        raise found.error
    return found


def read_report(view: View, text: str) -> Report:
    """Read the text of the next move, as ``View.after`` does."""
    return _read(_witness(view._sight, text), text)


def _dealing(sight: Sight, argument: str, slot: int, cards: Sequence[Card]) -> list[Movement]:
    """Return the movements that deal some cards to a zone, which they must fill."""
    places = sight.plan.slots[slot].places[sight.dealer]
    if len(cards) != len(places):
        raise RulesetError(
            f"{sight.rules.name} deals {counted(len(places), 'card')} to {zone_name(sight, slot)}, "
            f"but {argument} has {counted(len(cards), 'card')}"
        )
    return [
        Movement(DECK_SLOT, slot, 1, bit(card._number), bit(place), 0)
        for card, place in zip(cards, places, strict=True)
    ]


def _witness(sight: Sight, given: Report | Move | str) -> Position:
    """Invent a position in which to judge the next move, or refuse that if none can be made."""
    if sight.turn != NOBODY:
        return any_position(sight)
    is_over = sight.ledger.winner != NOBODY
    why = "the game is over" if is_over else "the view awaits a deck: use View.from_deal"
    move = given if isinstance(given, Move) else None
    raise IllegalMoveError(f"nobody can move, since {why}", move)


def _read(witness: Position, given: Report | Move | str) -> Report:
    if isinstance(given, Report):
        return given
    if isinstance(given, Move):
        return Report(given)
    words = normalise(given, "a move")
    verb, _, card = words.partition(" ")
    if verb == "revoke" and card:
        return Report(read_move(witness, f"play {card}"), is_revoke=True)
    hidden = hidden_move(witness.deal.shoe.rules, words.rstrip("? "))
    return Report(hidden or read_move(witness, given))


def _readings(sight: Sight, move: Move, is_revoke: bool) -> list[bool | None]:
    """Say whether to take a move for a revoke, in the order to try. ``None`` is either way."""
    if is_revoke:
        return [True]
    if sight.rules.illegal_play_penalty and isinstance(move, Play) and sight.turn != sight.player:
        # A card of another suit is taken to show a void, unless the opponent cannot have one.
        return [False, True]
    return [None]


def _check_opponents(sight: Sight, witness: Position, move: Move) -> None:
    """Refuse the opponent's move if the cards in sight are enough to rule it out."""
    fault = out_of_place(sight, witness, move)
    if fault is None and not sight.rules.illegal_play_penalty:
        fault = plain_revoke(sight, witness, move)
    if fault is not None:
        raise IllegalMoveError(f"the opponent cannot {move}: {fault}", move)


def _check_saw(sight: Sight, move: Move, saw: Sequence[Card]) -> None:
    if isinstance(move, CardMove) and move.card in saw:
        message = f"saw lists only the other cards that a move shows, so leave out {move.card}"
        raise IllegalMoveError(message, move, sight.legal)
    if fault := why_not_new(sight, saw):
        raise IllegalMoveError(f"that cannot be what you saw: {fault}", move, sight.legal)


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
