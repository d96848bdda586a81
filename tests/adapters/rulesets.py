"""Plug-ins that stretch the adapters, and ways to make games that differ only in secret."""

import attrs
import pytest

import bowers
from bowers.rules import (
    COVERED,
    DISCARDS,
    FACE_UP,
    HAND,
    STOCK,
    CallRound,
    DiscardDown,
    HouseRule,
    Phase,
    Points,
    TrickPlay,
    Zone,
)
from tests.helpers import FURTHER, MAIN


class Tiny(bowers.Ruleset):
    """Small enough to walk whole, with an unseen card and a face-down discard."""

    deck = bowers.parse_cards("JH AH JD AS")
    layout = [(HAND, 1)]
    tricks = 1
    scoring = {1: Points(maker=1), 0: Points(defender=2)}

    def phases(self):
        return CallRound(), MakerDraws(), DiscardDown(), TrickPlay()


class MakerDraws(Phase):
    name = "maker-draws"
    draws = 1

    def begin(self, table):
        table.draw(STOCK, HAND[table.maker])


@attrs.frozen
class Stake(bowers.Move):
    verb = "stake"
    times: int


POCKET = Zone("pocket", "owner", 1)  # A zone that only one player has.


class Staking(Phase):
    name = "stake"
    zones = (POCKET,)
    draws = 2

    def all_moves(self, deck):
        return Stake(9), Stake(1), Stake(3)

    def legal_moves(self, table):
        return Stake(1), Stake(3), Stake(9)

    def apply(self, table, move):
        table.draw(STOCK, POCKET, 2)


class Wager(bowers.FiveCard):
    """A plug-in with a move, a zone and scoring of its own."""

    name = "wager"

    def phases(self):
        *bidding, play = super().phases()
        return *bidding, Staking(), play

    def score(self, hand):
        return Points(*(points * hand.last(Stake).times for points in super().score(hand)))


class MakerLeads(HouseRule):
    amends = (TrickPlay,)

    def begin(self, table):
        return table.maker


class JackDiscarderLeads(TrickPlay):
    """It looks at the discards, and at their place in the log."""

    def begin(self, table):
        kept_back = [card.rank for card in table.cards(DISCARDS[table.dealer])]
        has_discarded = any(isinstance(move, bowers.Concealed) for _, move in table.moves)
        return table.dealer if has_discarded and bowers.Rank.JACK in kept_back else table.nondealer


class DiscardsChooseLeader(bowers.Dummy):
    def phases(self):
        return *super().phases()[:-1], JackDiscarderLeads()


class DiscardsBesidePiles(bowers.Tableau):
    """Each player discards two cards, which cannot be those of their piles."""

    layout = [(COVERED, 1), (FACE_UP, 2), (HAND, 3)]
    tricks = 4
    scoring = {n: Points(n, 4 - n) for n in range(5)}

    def phases(self):
        return CallRound(), DiscardDown(), TrickPlay()


class Dithering(Phase):
    name = "dither"

    def all_moves(self, deck):
        return [bowers.Pass()]

    def legal_moves(self, table):
        return [bowers.Pass()]

    def apply(self, table, move):
        return 1 - table.turn


class Endless(bowers.FiveCard):
    def phases(self):
        return Dithering(), *super().phases()


class LoggedPlay(TrickPlay):
    """The built-in phase, disguised so that every move goes through the engine."""

    def apply(self, table, move):
        return super().apply(table, move)


class Logged(HouseRule):
    def phases(self, phases):
        return [LoggedPlay() if type(phase) is TrickPlay else phase for phase in phases]


def through_the_engine(rules):
    return attrs.evolve(rules, house_rules=[*rules.house_rules, Logged()])


each_ruleset = pytest.mark.parametrize(
    "variant", [*MAIN, *FURTHER, Wager], ids=lambda cls: cls.name
)


def seen_cards(view):
    return {card for event in view.events for moved in event.transfers for card in moved.cards}


def hand_with_twin(rules, rng):
    """Yield a player and two states that differ by swapping two cards that they never saw."""
    deck = rng.sample(rules.deck, len(rules.deck))
    state, moves = bowers.new_game(rules, decks=[deck]), []
    while True:
        for player in (0, 1):
            unseen = sorted(set(deck) - seen_cards(bowers.view(state, player)))
            if len(unseen) < 2:
                continue
            one, other = rng.sample(unseen, 2)
            swap = {one: other, other: one}
            twin = bowers.new_game(rules, decks=[[swap.get(card, card) for card in deck]])
            try:
                for move in moves:
                    hidden = isinstance(move, bowers.Discard) and move.card in swap
                    twin = bowers.apply(twin, bowers.Discard(swap[move.card]) if hidden else move)
            except bowers.RevokeError:
                continue
            yield player, state, twin
        if state.turn is None:
            return
        moves.append(rng.choice(bowers.legal_moves(state)))
        state = bowers.apply(state, moves[-1])
