"""What is being decided, in a sentence or two. It names no hidden card."""

from collections.abc import Callable

from bowers._core import moves
from bowers._core.arguments import printable
from bowers._core.cards import JOKER, Card, Suit
from bowers._core.english import capitalised, counted, joined, one_of_suit, suit_in_words
from bowers._display.moment import Moment
from bowers._display.narration import bower_title
from bowers._display.outline import Stage, ranks_as_printed, summary
from bowers._rules.house_rule import overriding
from bowers._rules.phase import Phase
from bowers._rules.standard_phases import (
    CallRound,
    DealerDiscard,
    DiscardDown,
    OrderRound,
    TrickPlay,
)
from bowers._variants.draw import DiscardAndDraw
from bowers._variants.dummy import AloneOrDummy
from bowers._variants.extra_hand import KeepOrSwap
from bowers._variants.house.defend_alone import BothChoose
from bowers._variants.house.farmers_hand import KeepOrThrowIn
from bowers._variants.market import MarketTurn

_TRUMP = "the suit that beats all others"


def help_at(now: Moment) -> str:
    """Say what is being decided."""
    if now.is_plain or now.kind in _TRUE_IF_AMENDED:
        return _HELP.get(now.kind, _in_plug_in)(now)
    return _in_plug_in(now)


def _in_order_round(now: Moment) -> str:
    upcard = now.view.upcard
    suit = "the upcard's suit" if upcard is None else suit_in_words(upcard.suit)
    choice = now.mover.does(f"decide whether to make {suit} trump, {_TRUMP}")
    return choice + _makers_task(now)


def _in_call_round(now: Moment) -> str:
    upcard = now.view.upcard
    barred = "" if upcard is None else f", but not {suit_in_words(upcard.suit)}"
    if not now.is_plain:
        choice = now.mover.does(f"bid for trump, {_TRUMP}")
    elif now.turn == now.view.dealer and now.rules.stick_the_dealer:
        choice = f"As the dealer, {now.mover} cannot pass, and must choose trump, {_TRUMP}"
        choice += f"{barred}."
    else:
        choice = f"{now.mover.title} may pass, or choose trump, {_TRUMP}{barred}."
    return choice + _makers_task(now)


def _makers_task(now: Moment) -> str:
    share = now.share_needed()
    if not now.is_plain:  # A house rule's own bid may choose the maker in another way.
        return f" The maker will need {share}." if share else ""
    return f" Whoever makes trump is the maker{f', and needs {share}' if share else ''}."


def _in_dealer_discard(now: Moment) -> str:
    return (
        f"{now.mover.title} {now.mover.verb('have')} picked up the upcard, and must "
        f"discard one card, face down. {now.other.title} will not see which."
    )


def _in_discard_down(now: Moment) -> str:
    tricks = now.rules.tricks
    spare = now.cards_held() - tricks
    if spare < 1:  # A house rule's move has kept the turn.
        return _in_plug_in(now)
    return (
        f"{now.mover.title} must discard down to {counted(tricks, 'card')}, one at a time. "
        f"That leaves {counted(spare, 'card')} still to discard."
    )


def _in_trick_play(now: Moment) -> str:
    must_follow = all(stage.must_follow_suit for stage in now.stages)
    higher = "higher" if ranks_as_printed(now.rules) else "better"
    if (led := now.view.led) is None:
        return _to_lead(now, must_follow, higher)
    return _to_answer(now, led, must_follow, higher)


def _to_lead(now: Moment, must_follow: bool, higher: str) -> str:
    lead = f"{now.mover.title} {now.mover.verb('lead')} a card"
    if must_follow:
        lead += f", and {now.other} must follow its suit if possible"
    trumps = "" if now.view.trump is None else ", unless a trump is played on another suit"
    return f"{lead}. The {higher} card of the suit led takes the trick{trumps}."


def _to_answer(now: Moment, led: Card, must_follow: bool, higher: str) -> str:
    ranking = now.view._sight.ranking
    suit = ranking.suit_of[led._number]
    title = "joker" if led == JOKER else bower_title(led, ranking)
    if title in ("joker", "left bower"):
        lead = f"The {title} was led, which counts as a {one_of_suit(suit)}"
    else:
        lead = f"{capitalised(suit_in_words(suit))} were led"
    duty = _duty_to_follow(now, suit) if must_follow else "must answer with a card"
    if not ranking.beaten_by[led._number]:
        return f"{lead}, and {now.mover} {duty}. No card beats the lead."
    alike = "trump" if suit is ranking.trump else "card of that suit"
    winners = [] if ranking.suits[suit][0] == led else [f"a {higher} {alike}"]
    if ranking.trump not in (None, suit):
        winners.append("a trump")
    return f"{lead}, and {now.mover} {duty}. Only {joined(winners, 'or')} beats the lead."


def _duty_to_follow(now: Moment, suit: Suit) -> str:
    """Only the mover's own view has their legal moves, and so can say that they are void."""
    suit_of = now.view._sight.ranking.suit_of
    cards = [move.card for move in now.view.legal_moves if isinstance(move, moves.Play)]
    if not (now.is_plain and cards) or suit_of[cards[0]._number] is suit:
        return "must follow that suit if possible"
    has_none = f"{now.mover.verb('have')} none"
    if any(card.suit is suit and card != JOKER for card in cards):
        has_none += " (a card that has become a trump does not count)"
    return f"{has_none}, so may play any card"


def _in_alone(now: Moment) -> str:
    return now.mover.does(
        f"choose whether to pick up {now.own} dummy, the face-down cards that may improve "
        f"{now.own} hand, or to go alone without it"
    )


def _in_swap(now: Moment) -> str:
    return now.mover.does(
        f"choose whether to keep {now.own} hand, or to swap all of it for {now.own} "
        "extra hand, which nobody has seen"
    )


def _in_draw(now: Moment) -> str:
    missing = now.rules.tricks - now.cards_held()
    return (
        f"{now.mover.title} may discard any cards, one at a time, and then draw as many "
        f"from the stock. So far that makes {counted(max(missing, 0), 'card')} to draw."
    )


def _in_market(now: Moment) -> str:
    sight = now.view._sight
    if sight.last is not None and isinstance(sight.last.move, moves.Take):
        return f"Having taken a card from the market, {now.mover} must discard one card."
    if now.cards_held() > now.rules.tricks:
        return _in_plug_in(now)
    return (
        f"{now.mover.title} may take one of the market's face-up cards and then discard "
        "one, or pass."
    )


def _in_throw_in(now: Moment) -> str:
    return (
        f"Before the bidding, {now.mover} may throw in a hand of low cards for a new deal. "
        "Each player is asked, even with a hand that must be kept."
    )


def _in_plug_in(now: Moment) -> str:
    """Use the phase's docstring, or else list the kinds of move that it has."""
    texts = {_docstring_help(stage) for stage in now.stages}
    if len(texts) == 1 and (text := texts.pop()):
        return text
    turn = f"It is {now.mover.possessive} turn in the {printable(now.view.phase)} phase"
    verbs = dict.fromkeys(f'"{move.verb}"' for stage in now.stages for move in stage.moves)
    if len(verbs) < 2:
        return f"{turn}."
    return f"{turn}, whose moves are {printable(joined(list(verbs)))}."


def _docstring_help(stage: Stage) -> str:
    if stage.kind or overriding(stage.house_rules, "begin"):
        return ""
    text = summary(type(stage.phase))
    return text and f"{text} {stage.caveat()}".strip()


_HELP: dict[type[Phase] | None, Callable[[Moment], str]] = {
    OrderRound: _in_order_round,
    CallRound: _in_call_round,
    DealerDiscard: _in_dealer_discard,
    DiscardDown: _in_discard_down,
    TrickPlay: _in_trick_play,
    AloneOrDummy: _in_alone,
    BothChoose: _in_alone,
    KeepOrSwap: _in_swap,
    DiscardAndDraw: _in_draw,
    MarketTurn: _in_market,
    KeepOrThrowIn: _in_throw_in,
}
# The help for these holds whichever moves a house rule adds or forbids.
_TRUE_IF_AMENDED = (OrderRound, CallRound, TrickPlay, DiscardDown, AloneOrDummy, BothChoose)
