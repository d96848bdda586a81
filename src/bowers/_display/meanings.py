"""What each move that names no card would bring about."""

from collections.abc import Callable

from bowers._core import moves
from bowers._core.arguments import printable
from bowers._core.cards import Suit
from bowers._core.english import capitalised, card_in_words, counted, suit_in_words
from bowers._core.moves import CardMove, Move
from bowers._display.moment import Moment
from bowers._display.stakes import BidMade, euchre_points, sure_points, tricks_needed
from bowers._rules.phase import Phase
from bowers._rules.standard_phases import CallRound, DiscardDown, OrderRound
from bowers._variants.draw import DiscardAndDraw
from bowers._variants.dummy import AloneOrDummy
from bowers._variants.extra_hand import KeepOrSwap
from bowers._variants.house.defend_alone import BothChoose
from bowers._variants.house.farmers_hand import KeepOrThrowIn
from bowers._variants.house.no_trump import NoTrump
from bowers._variants.market import MarketTurn


def meaning_at(now: Moment, move: Move) -> str:
    """Say what a move commits its player to, or nothing if that is not known."""
    if own := move.meaning:
        return printable(own)
    if isinstance(move, CardMove):
        return ""
    explain = _MEANINGS.get((now.kind, type(move)))
    if explain is not None and (now.is_plain or now.is_phases_own(move)):
        return explain(now, move)
    if type(move) is moves.CallNoTrump and now.has_house_rule(NoTrump):
        return f"The hand is played without trump. {_becomes_maker(now)}"
    return _bare_meaning(now, move)


def _becomes_maker(now: Moment) -> str:
    if not (share := now.share_needed()):
        return now.mover.does("become the maker")
    task = now.mover.does("become the maker", f"need {share}")
    points = euchre_points(now.rules)
    cost = f", for which {now.other} {now.other.verb('score')} {points}" if points else ""
    return f"{task} Taking fewer is a euchre{cost}."


def _order_up(now: Moment, move: Move) -> str:
    if (upcard := now.view.upcard) is None:
        return _bare_meaning(now, move)
    effect = _become_trump(upcard.suit)
    if now.hands_over_upcard():
        dealer = now.dealer
        effect += f", and {dealer}, as the dealer, {dealer.verb('pick')} up "
        effect += f"{card_in_words(upcard)} and {dealer.verb('discard')} a card"
    return f"{effect}. {_becomes_maker(now)}"


def _call(now: Moment, move: Move) -> str:
    assert isinstance(move, moves.Call)
    return f"{_become_trump(move.suit)}. {_becomes_maker(now)}"


def _pass_in_order_round(now: Moment, move: Move) -> str:
    if not now.is_plain:
        return _bare_meaning(now, move)
    if now.turn != now.view.dealer:
        return f"The choice goes to {now.other}, the dealer."
    if now.view.maker is not None or not now.comes_next(CallRound):
        return "Nobody orders up the upcard."
    effect = "The upcard is turned down, and the players may then call another suit as trump."
    if now.rules.stick_the_dealer:
        other = now.other
        effect += f" If {other} {other.verb('pass')} again, {now.mover} must make trump."
    return effect


def _pass_in_call_round(now: Moment, move: Move) -> str:
    if not now.is_plain:
        return _bare_meaning(now, move)
    if now.turn == now.view.dealer:
        return "Nobody has made trump, so the hand ends with no score, and the deal passes."
    duty = ", who must make trump" if now.rules.stick_the_dealer else ", who may also pass"
    return f"The choice goes to {now.other}, the dealer{duty}."


def _go_alone(now: Moment, move: Move) -> str:
    rules = now.rules
    effect = now.mover.does(f"play without {now.own} dummy")
    if now.turn == now.view.maker:
        march = range(rules.tricks, rules.tricks + 1)
        points = sure_points(rules, "maker", march, BidMade("maker", move))
        feat = "Taking every trick"
    else:
        euchre = range(tricks_needed(rules) or 0)
        points = sure_points(rules, "defender", euchre, BidMade("defender", move))
        feat = "A euchre of the maker"
    return effect if points is None else f"{effect} {feat} then scores {points}."


def _take_dummy(now: Moment, move: Move) -> str:
    phrases = [f"add the cards of {now.own} dummy to {now.own} hand"]
    if now.comes_next(DiscardDown):
        phrases.append(f"discard down to {counted(now.rules.tricks, 'card')}")
    return now.mover.does(*phrases)


def _keep_extra_hand_down(now: Moment, move: Move) -> str:
    return now.mover.does(f"keep {now.own} cards", "leave the extra hand unseen")


def _swap(now: Moment, move: Move) -> str:
    return now.mover.does(f"discard {now.own} whole hand", "pick up the extra one instead")


def _draw(now: Moment, move: Move) -> str:
    missing = max(now.rules.tricks - now.cards_held(), 0)
    return now.mover.does("stop discarding", f"draw {counted(missing, 'card')} from the stock")


def _pass_at_market(now: Moment, move: Move) -> str:
    return now.mover.does("give up this turn at the market", f"keep {now.own} cards")


def _play_on(now: Moment, move: Move) -> str:
    return now.mover.does("play on with these cards")


def _throw_in(now: Moment, move: Move) -> str:
    shows = now.mover.does(f"show {now.own} hand")
    return f"{shows} Nobody scores, and {now.dealer} {now.dealer.verb('deal')} again."


def _bare_meaning(now: Moment, move: Move) -> str:
    """Say no more than a built-in move's own definition does, as in a plug-in's phase."""
    if type(move) is moves.Call:
        return now.mover.does(f"name {suit_in_words(move.suit)} as trump")
    phrase = _DEFINITIONS.get(type(move))
    return "" if phrase is None else now.mover.does(phrase)


def _become_trump(suit: Suit) -> str:
    return f"{capitalised(suit_in_words(suit))} become trump"


_MEANINGS: dict[tuple[type[Phase] | None, type[Move]], Callable[[Moment, Move], str]] = {
    (OrderRound, moves.OrderUp): _order_up,
    (OrderRound, moves.Pass): _pass_in_order_round,
    (CallRound, moves.Call): _call,
    (CallRound, moves.Pass): _pass_in_call_round,
    (AloneOrDummy, moves.Alone): _go_alone,
    (AloneOrDummy, moves.TakeDummy): _take_dummy,
    (BothChoose, moves.Alone): _go_alone,
    (BothChoose, moves.TakeDummy): _take_dummy,
    (KeepOrSwap, moves.Keep): _keep_extra_hand_down,
    (KeepOrSwap, moves.Swap): _swap,
    (DiscardAndDraw, moves.DrawCards): _draw,
    (MarketTurn, moves.Pass): _pass_at_market,
    (KeepOrThrowIn, moves.Keep): _play_on,
    (KeepOrThrowIn, moves.ThrowIn): _throw_in,
}
_DEFINITIONS: dict[type[Move], str] = {
    moves.Pass: "make no bid at this turn",
    moves.OrderUp: "name the upcard's suit as trump",
    moves.CallNoTrump: "bid to play without trump",
    moves.Alone: "choose to play alone",
    moves.TakeDummy: "choose to use the dummy",
    moves.Keep: "keep the hand as it is",
    moves.Swap: "choose to exchange the whole hand",
    moves.ThrowIn: "ask for a new deal",
    moves.DrawCards: "choose to draw cards",
}
