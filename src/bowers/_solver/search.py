"""The open-hand search for ordinary rules: null-window alpha-beta on the number of tricks.

Cards are renumbered so that each suit is a run of bits from its worst card to its best,
with a spare bit between suits. "Higher in the suit" and "touching" are then arithmetic.
"""

# Compiled by mypyc.
from typing import Final

from bowers._core.bits import CARD_COUNT, NO_CARD, bit, lowest, size
from bowers._core.native import i64
from bowers._engine.plan import NO_TRUMP, Plan, Ranking
from bowers._engine.position import Position
from bowers._engine.slots import NOBODY
from bowers._rules.supposing import points_by_tricks

_PRIME: Final = 37  # Each of the 36 bits leaves a different remainder.


class Runs:
    """The search's numbers for the cards under one trump, and the mask of each suit."""

    def __init__(self, ranking: Ranking) -> None:
        self.order: Final = [0] * CARD_COUNT
        self.suits: Final[list[int]] = []
        first = 0
        for cards in ranking.suits.values():
            for place, card in enumerate(reversed(cards)):
                self.order[card._number] = first + place
            self.suits.append((1 << len(cards)) - 1 << first)
            first += len(cards) + 1


def _runs_by_trump(plan: Plan) -> list[Runs]:
    return [Runs(ranking) for ranking in plan.rankings]


class Search:
    """Solves one deal. It shares nothing with any other, so threads may each have one."""

    def __init__(self, position: Position) -> None:
        trump = position.ranking.number
        runs = position.deal.plan.derived(_runs_by_trump)[trump]
        self._order: Final = runs.order
        self._suit0: Final[i64] = runs.suits[0]
        self._suit1: Final[i64] = runs.suits[1]
        self._suit2: Final[i64] = runs.suits[2]
        self._suit3: Final[i64] = runs.suits[3]
        self._deck: Final[i64] = self._suit0 | self._suit1 | self._suit2 | self._suit3
        self._trumps: Final[i64] = 0 if trump == NO_TRUMP else runs.suits[trump]
        self._left: Final[i64] = position.deal.plan.tricks - position.tricks0 - position.tricks1
        self._led: Final[i64] = 0 if position.led == NO_CARD else self.renumber(1 << position.led)
        self._mine: Final = self.renumber(position.reach(position.turn))
        self._theirs: Final = self.renumber(position.reach(1 - position.turn))
        self._owned: i64 = self._mine  # The mover's cards, covered ones too.
        self._alive: i64 = self._mine | self._theirs | self._led
        self._covers: i64 = 0
        self._under: Final = [0] * (_PRIME if position.covering else 0)
        for cover_number, card_number in position.covered_cards():
            cover, card = self.renumber(1 << cover_number), self.renumber(1 << card_number)
            self._covers |= cover
            self._under[cover % _PRIME] = card
            self._alive |= card
            if cover & self._mine:
                self._owned |= card
        # Each entry packs a position with the most and the least that its leader takes.
        self._last_slot: Final[i64] = (1 << self._left + self._left // 8) - 1
        self._known: Final = [0] * (self._last_slot + 1)
        self.nodes: i64 = 0

    def renumber(self, cards: i64) -> i64:
        """Turn a set of the engine's cards into a set of ours."""
        ours: i64 = 0
        while cards:
            place: i64 = self._order[lowest(cards)]
            ours |= 1 << place
            cards &= cards - 1
        return ours

    def best(self) -> i64:
        """Return how many of the remaining tricks the mover takes."""
        return self._most(self._mine, self._left // 2)

    def after(self, card: i64, guess: i64) -> i64:
        """Return how many the mover takes after playing a card. A good guess saves time."""
        return self._most(self.renumber(1 << card), guess)

    def achieves(self, card: i64, tricks: i64) -> bool:
        """Tell whether the mover can take so many tricks after playing a card."""
        return self._can_reach(self.renumber(1 << card), tricks)

    def _most(self, options: i64, guess: i64) -> i64:
        """Walk from a guess to the exact number. The known bounds make each further step cheap."""
        if self._can_reach(options, guess):
            while self._can_reach(options, guess + 1):
                guess += 1
            return guess
        while not self._can_reach(options, guess - 1):
            guess -= 1
        return guess - 1

    def _can_reach(self, options: i64, need: i64) -> bool:
        """Tell whether one of some cards gets the mover so many tricks."""
        mine, theirs, alive, left = self._mine, self._theirs, self._alive, self._left
        if need <= 0 or need > left:
            return need <= 0
        if self._led:
            # The leader is held to the complement, against only the answers on offer.
            suit = self._suit_of(self._led)
            answers = options & (mine & suit or mine)
            led = self._led
            return not self._lead_works(
                led, answers, theirs | led, mine, alive, left, left - need + 1
            )
        if options == mine:
            return self._can_take(mine, theirs, alive, left, need)
        answers = theirs & self._suit_of(options) or theirs
        return self._lead_works(options, answers, mine, theirs, alive, left, need)

    def _can_take(self, mine: i64, theirs: i64, alive: i64, left: i64, need: i64) -> bool:
        """Tell whether the leader, who can reach ``mine``, takes ``need`` of ``left`` tricks."""
        if need <= 0 or need > left:
            return need <= 0
        owned = self._owned if mine & self._owned else ~self._owned
        if self._sure_trumps(alive, ~owned) > left - need:
            return False
        short = need - self._sure_trumps(alive, owned)
        if short <= 0 or self._can_cash(mine, theirs, alive & ~owned, short):
            return True
        self.nodes += 1
        if left == 1:
            return not self._beating(mine, theirs)

        if left == 2:
            return self._try_leads(mine, theirs, alive, left, need)

        key = alive << 1 | (1 if owned > 0 else 0)
        slot = (key * 0x2545F49 >> 22) & self._last_slot
        entry: i64 = self._known[slot]
        if entry >> 10 != key:
            entry = left << 5
        at_least, at_most = entry & 31, entry >> 5 & 31
        if at_least >= need or at_most < need:
            return at_least >= need
        found = self._try_leads(mine, theirs, alive, left, need)
        bounds = at_most << 5 | need if found else (need - 1) << 5 | at_least
        self._known[slot] = key << 10 | bounds
        return found

    def _try_leads(self, mine: i64, theirs: i64, alive: i64, left: i64, need: i64) -> bool:
        leads = self._distinct(mine, alive)
        winners = leads & self._unbeaten(theirs)
        for stage in range(4):
            if stage == 0:
                group = winners & ~self._trumps
            elif stage == 1:
                group = winners & self._trumps
            elif stage == 2:
                group = leads & ~winners & ~self._trumps
            else:
                group = leads & ~winners & self._trumps
            while group:
                # Uncovering a card widens the choice, so it is more often right.
                card = group & self._covers or group
                card &= -card
                group ^= card
                answers = theirs & self._suit_of(card) or theirs
                if self._lead_works(card, answers, mine, theirs, alive, left, need):
                    return True
        return False

    def _lead_works(
        self, card: i64, answers: i64, mine: i64, theirs: i64, alive: i64, left: i64, need: i64
    ) -> bool:
        """Tell whether a lead brings ``need`` tricks against each of some answers."""
        answers = self._distinct(answers, alive)
        winners = self._beating(card, answers)
        losers = answers ^ winners
        mine ^= self._swing(card)
        alive ^= card
        while winners:
            answer = winners & -winners
            winners ^= answer
            rest = theirs ^ self._swing(answer)
            if self._can_take(rest, mine, alive ^ answer, left - 1, left - need):
                return False
        while losers:
            answer = losers & self._covers or losers
            answer &= -answer
            losers ^= answer
            rest = theirs ^ self._swing(answer)
            if not self._can_take(mine, rest, alive ^ answer, left - 1, need - 1):
                return False
        return True

    def _swing(self, card: i64) -> i64:
        """Return how playing a card changes its owner's reach."""
        if not card & self._covers:
            return card
        beneath: i64 = self._under[card % _PRIME]
        return card | beneath

    def _suit_of(self, card: i64) -> i64:
        if card & (self._suit0 | self._suit1):
            return self._suit0 if card & self._suit0 else self._suit1
        return self._suit2 if card & self._suit2 else self._suit3

    def _beating(self, card: i64, answers: i64) -> i64:
        """Return those of some legal answers that beat a lead."""
        suit = self._suit_of(card)
        return answers & (suit & -card | self._trumps & ~suit)

    def _above(self, rivals: i64) -> i64:
        """Return the cards that are higher than every rival in their suit."""
        within = self._deck  # Keeps each shift from spilling into the next suit down.
        rivals |= rivals >> 1 & within
        rivals |= rivals >> 1 & within  # Doubling alone reaches 31 places, and a suit may need 32.
        within &= within >> 1
        rivals |= rivals >> 2 & within
        within &= within >> 2
        rivals |= rivals >> 4 & within
        within &= within >> 4
        rivals |= rivals >> 8 & within
        within &= within >> 8
        return self._deck & ~(rivals | rivals >> 16 & within)

    def _unbeaten(self, theirs: i64) -> i64:
        """Return the cards that would win if they were led now."""
        above = self._above(theirs)
        if not theirs & self._trumps:
            return above
        # Adding a suit's lowest bit clears the suit just when the opponent is void in it.
        return above & (above + (self._deck & ~(self._deck << 1)))

    def _distinct(self, cards: i64, alive: i64) -> i64:
        """Drop each card that touches a lower one, unless either covers another card."""
        plain = cards & ~self._covers
        # The carry runs up through cards that are gone, to the next one that is not.
        return cards & ~(((self._deck & ~alive) + (plain << 1)) & plain)

    def _can_cash(self, mine: i64, theirs: i64, rivals: i64, need: i64) -> bool:
        """Tell whether the leader can take so many side-suit tricks straight away."""
        masters = mine & ~self._trumps & self._above(rivals)
        if size(masters) < need:
            return False
        if not rivals & self._trumps:
            return True
        # A master is safe only while the opponent still has a card to follow with.
        while masters:
            master = masters & -masters
            masters ^= master
            followers = theirs & self._suit_of(master)
            if followers:
                theirs ^= followers & -followers
                need -= 1
        return need <= 0

    def _sure_trumps(self, alive: i64, owned: i64) -> i64:
        """Count a player's trumps that must win: each loser needs its own higher trump."""
        trumps = alive & self._trumps
        sure: i64 = 0
        while trumps:
            sure += 1 if trumps & -trumps & owned else -1
            sure = sure if sure > 0 else 0
            trumps &= trumps - 1
        return sure


def play_obstacle(position: Position) -> str | None:
    """Say why the search cannot model the play from a position, if it cannot."""
    plan = position.deal.plan
    if position.turn == NOBODY:
        return "no hand is in progress"
    if not plan.ends_in_plain_tricks:
        return "its rules change how tricks are played"
    if position.phase_index != len(plan.phases) - 1:
        return f"trick play has not begun; this is the {position.phase_name()} phase"
    left = plan.tricks - position.tricks0 - position.tricks1
    led: i64 = 0 if position.led == NO_CARD else 1 << position.led
    mine, theirs = position.reach(position.turn), position.reach(1 - position.turn) | led
    covers: i64 = 0
    for cover, _ in position.covered_cards():
        covers |= bit(cover)
    if size(mine) + size(mine & covers) != left or size(theirs) + size(theirs & covers) != left:
        return "the players do not each hold one card for every trick left"
    return None


def payoffs(position: Position) -> list[tuple[int, int]] | None:
    """Return ``points_by_tricks``, or ``None`` if taking more tricks can ever hurt.

    Only when it cannot is playing for tricks the same as playing for points.
    """
    points = points_by_tricks(position)
    if points is not None:
        for more in range(1, len(points)):
            if points[more][0] - points[more][1] < points[more - 1][0] - points[more - 1][1]:
                return None
    return points
