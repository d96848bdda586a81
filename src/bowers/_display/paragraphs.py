"""The paragraph of the rules for each built-in phase and house rule.

These are not docstrings, which are written for programmers, and which ``python -OO`` drops.
"""

from bowers._core.cards import Rank
from bowers._core.english import counted
from bowers._display.outline import Stage, stages_of
from bowers._engine.zones import UPCARD
from bowers._rules.house_rule import HouseRule
from bowers._rules.phase import Phase
from bowers._rules.ruleset import Ruleset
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
from bowers._variants.house.defend_alone import BothChoose, DefendAlone
from bowers._variants.house.farmers_hand import FarmersHand, KeepOrThrowIn
from bowers._variants.house.joker import Joker
from bowers._variants.house.must_hold_trump import MustHoldTrump
from bowers._variants.house.no_trump import NoTrump
from bowers._variants.house.super_euchre import SuperEuchre
from bowers._variants.house.win_by_two import WinByTwo
from bowers._variants.market import MarketTurn

HEADINGS: dict[type[Phase] | None, str] = {
    KeepOrThrowIn: "Throwing in",
    OrderRound: "Ordering up",
    CallRound: "Calling trump",
    DealerDiscard: "The dealer's discard",
    AloneOrDummy: "Going alone",
    BothChoose: "Going alone",
    DiscardDown: "Discarding",
    KeepOrSwap: "The extra hand",
    DiscardAndDraw: "Drawing",
    MarketTurn: "The market",
    TrickPlay: "Playing the tricks",
}

# In these, {each} stands for the players in the order of their turns.
_PHASES: dict[type[Phase] | None, str] = {
    KeepOrThrowIn: (
        "{each} keeps their hand, or may throw it in if it has {low}. Then nobody scores, and the "
        "same dealer deals again."
    ),
    OrderRound: ("{each} may order up the upcard, or pass. Ordering up makes its suit trump."),
    DealerDiscard: (
        "Unless the upcard was turned down, the dealer picks it up, and discards one card face "
        "down."
    ),
    AloneOrDummy: (
        "The maker either picks up their dummy, or goes alone without it. The defender picks up "
        "theirs."
    ),
    BothChoose: (
        "The maker, then the defender, chooses to use their dummy or to go alone without it. The "
        "dummies are picked up once both have chosen."
    ),
    DiscardDown: "{each} discards any spare cards face down, to keep {hand}.",
    KeepOrSwap: "{each} may discard their whole hand, and pick up their extra hand unseen.",
    DiscardAndDraw: "{each} may discard any cards, and draws from the stock to have {hand} again.",
    MarketTurn: (
        "Four cards from the stock lie face up as the market. The players take {turns} in all, "
        "one after the other. At each, a player takes one of those cards and discards one, or "
        "passes. The market is refilled between turns."
    ),
}

_HOUSE_RULES: dict[type[HouseRule], str] = {
    DefendAlone: "The defender may go alone too, and then scores 4 for a euchre.",
    FarmersHand: "A player with {low} may throw the hand in, and the same dealer deals again.",
    Joker: (
        "One joker joins the deck, and is the highest trump, above any bower. As the upcard it "
        "counts as a spade, and in a hand without trump it is the highest spade."
    ),
    MustHoldTrump: (
        "To order up or call a suit, a player needs a card of that printed suit in hand or face "
        "up. The left bower, the joker and the upcard do not count. A dealer who cannot pass, and "
        "holds none of the suits on offer, may call any of them."
    ),
    NoTrump: "Whoever may call a suit may call no trump instead, and play without trump or bowers.",
    SuperEuchre: "A defender who takes every trick scores 4.",
    WinByTwo: "To win, a player needs the target and also a lead of two points or more.",
}


def phase_text(rules: Ruleset, stage: Stage, *, says_who_begins: bool) -> str:
    """Describe a built-in phase. A house rule may have changed who begins it."""
    each = "The nondealer, then the dealer," if says_who_begins else "Each player in turn"
    if stage.kind is CallRound:
        return _calling(rules, each, "the dealer" if says_who_begins else "the second player")
    if stage.kind is TrickPlay:
        first = "The nondealer leads to the first trick. " if says_who_begins else ""
        return f"{first}Whoever takes a trick leads to the next."
    has_ace = isinstance(stage.phase, KeepOrThrowIn) and [Rank.ACE] in stage.phase.allowed
    return _PHASES.get(stage.kind, "").format(
        each=each,
        hand=counted(rules.tricks, "card"),
        low=_low_hand(has_ace),
        turns=counted(sum(other.kind is MarketTurn for other in stages_of(rules)), "turn"),
    )


def house_rule_text(rule: HouseRule) -> str:
    """Describe a built-in house rule, or return nothing for any other."""
    has_ace = isinstance(rule, FarmersHand) and rule.ace_no_face
    return _HOUSE_RULES.get(type(rule), "").format(low=_low_hand(has_ace))


def _calling(rules: Ruleset, each: str, last: str) -> str:
    if rules._plan.slot(UPCARD).places[0]:
        text = f"If nobody has made trump, the upcard is turned down. {each} may call any other"
    else:
        text = f"{each} may call any"
    text += " suit as trump, or pass. "
    if stages_of(rules)[0].kind is not CallRound and not rules._plan.slot(UPCARD).places[0]:
        text += "This is skipped if there is a maker already. "
    if rules.stick_the_dealer:
        return f"{text}If it comes to {last}, they are stuck: they cannot pass."
    return f"{text}If both pass, the hand ends with no score."


def _low_hand(has_ace: bool) -> str:
    return "nothing above a ten but for one ace" if has_ace else "nothing above a ten"
