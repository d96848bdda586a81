"""A hand's events in plain English. It reads only a view, so it can tell no secret."""

from collections.abc import Callable, Collection, Iterable, Iterator, Sequence
from itertools import groupby
from typing import NamedTuple, TypeAlias

from bowers._core import moves
from bowers._core.arguments import player_names, printable, quote
from bowers._core.cards import JOKER, Card, Rank
from bowers._core.english import (
    Person,
    capitalised,
    card_in_words,
    counted,
    in_words,
    joined,
    one_of_suit,
    plural,
    suit_in_words,
)
from bowers._core.moves import CardMove, Concealed, Move
from bowers._engine import zones
from bowers._engine.plan import Ranking
from bowers._engine.zones import Zone
from bowers._game.results import HandResult, Trick
from bowers._views.events import Event, Transfer
from bowers._views.view import View

People: TypeAlias = tuple[Person, Person]  # Indexed by player.

_PHRASES: dict[type[Move], str] = {
    moves.Pass: "pass",
    moves.CallNoTrump: "call no trump",
    moves.Alone: "go alone",
    moves.TakeDummy: "choose to use the dummy",
    moves.Keep: "keep the hand",
    moves.Swap: "swap the hand for the unseen one",
    moves.ThrowIn: "throw in the hand",
    moves.DrawCards: "draw no cards",
}
_YOU, _OPPONENT = Person("you"), Person("your opponent")
_USUAL_PEOPLE = {0: (_YOU, _OPPONENT), 1: (_OPPONENT, _YOU)}
_TOLD_BY_THEIR_CARDS = (moves.Play, moves.Discard, moves.Take, moves.DrawCards)


def narrate(view: View, *, names: Sequence[str] | None = None) -> tuple[str, ...]:
    """Return a text for each of ``view.events``, in plain English, from that player's seat.

    A text is one or more sentences. It names only cards that the player saw. It says why
    a trick was won if a trump won it, and the last text of a finished hand says what the
    hand scored and why. ``last_hand`` gives the view of a finished hand. The last
    text of a resigned game ends by saying so, and there is one even if nothing was dealt.

    >>> deck = stack_deck(FiveCard(), nondealer="JH JD AH 9S TC", upcard="9H")
    >>> state = apply(new_game(FiveCard(), decks=[deck]), "order-up")
    >>> narrate(view(state, 0))[-1]
    'You order up hearts. Your opponent picks up the nine of hearts.'
    >>> narrate(view(state, 1), names=["Ann", "you"])[-1]
    'Ann orders up hearts. You pick up the nine of hearts.'

    Args:
        view: What the player has seen.
        names: What to call players 0 and 1. The view's own player is spoken to if they
            are named ``"you"``. For anyone else that is only a name, and is put in quotes. By
            default, the view's player is "you" and the other is "your opponent".
    """
    if not isinstance(view, View):
        raise TypeError(f"expected a View, from view(state, player), not {quote(view)}")
    narrator = Narrator(view, names)
    texts = [*map(str, narrator.tell(view.events))]
    if view.resigned is not None:
        texts[-1:] = [" ".join([*texts[-1:], resignation(view.resigned, narrator.people)])]
    return tuple(texts)


def people_named(names: Sequence[str] | None, watcher: int) -> People:
    """Check the names that a caller gave, or choose those that suit whoever is watching."""
    if names is None:
        return _USUAL_PEOPLE.get(watcher) or (Person("player 0"), Person("player 1"))
    first, second = player_names(names)
    return _person(first, watcher == 0), _person(second, watcher == 1)


def _person(name: str, is_watching: bool) -> Person:
    person = Person(name)
    return Person(f'"{person.name}"') if person.is_you and not is_watching else person


class Passage(NamedTuple):
    """One event's text, in the parts that a display may set apart. Any may be empty."""

    action: str
    trick: str  # Who took the trick that the action ended, and the cards that then moved.
    verdict: str  # How the hand ended, and what it scored.
    standing: str  # Who then leads the game, or has won it.

    @property
    def ending(self) -> str:
        """All that is told only at the end of a hand."""
        return " ".join(filter(None, (self.verdict, self.standing)))

    def __str__(self) -> str:
        return " ".join(filter(None, self))


class Narrator:
    """Tells a view's hand once, from the deal on. ``spell`` writes each card."""

    def __init__(
        self, view: View, names: Sequence[str] | None, spell: Callable[[Card], str] = card_in_words
    ) -> None:
        self._view = view
        self.people = people_named(names, view.player)
        self.maker = view.maker  # Set it before each event, to tell that as it seemed at the time.
        self._spell = spell
        self._ranking = view._sight.ranking
        self._tricks = view.tricks
        self.last_trick: Trick | None = None  # The latest that has been told.
        self._plays = 0
        self._is_trump_told = False

    def tell(self, events: Sequence[Event], start: int = 0) -> Iterator[Passage]:
        """Tell the view's events, leaving out the first ``start`` of them."""
        view = self._view
        for event in events[:start]:
            self._note_trump(event.move)
            self._plays += sum(each.target == zones.PLAYED for each in event.transfers)
            self._is_trump_told |= self._plays > 0
        for number, event in enumerate(events[start:], start + 1):
            self._note_trump(event.move)
            action, trick = self._event(event)
            if number == len(events) and view.turn is None and view.resigned is None:
                loners = [each.player for each in events if type(each.move) is moves.Alone]
                result = verdict(view.results[-1], self.people, loners)
                yield Passage(
                    action, trick, result, standing(view.scores, view.winner, self.people)
                )
            else:
                yield Passage(action, trick, "", "")

    def _event(self, event: Event) -> tuple[str, str]:
        """Tell an event up to the point where a trick is complete, and from that point on."""
        action: list[str] = []
        aftermath: list[str] = []
        told, move = action, event.move
        kind = move.kind if isinstance(move, Concealed) else type(move)
        if move is None or event.player is None:
            told.append(self.people[self._view.dealer].does("deal"))
        elif kind not in _TOLD_BY_THEIR_CARDS or not self._moves_own_cards(event):
            told.append(self.people[event.player].does(self._phrase(move, event.player)))
        for transfer in _gathered(event.transfers):
            if transfer.source == zones.DECK:
                told += self._dealt(transfer)
            elif transfer.target == zones.PLAYED:
                told += self._played(transfer)
                if self._plays % 2 == 0:
                    self.last_trick = self._tricks[self._plays // 2 - 1]
                    told = aftermath
                    told.append(self._trick(self.last_trick))
            else:
                told.append(self._moved(transfer, is_swap=kind is moves.Swap))
        return " ".join(action), " ".join(aftermath)

    def _moves_own_cards(self, event: Event) -> bool:
        """Tell whether an event begins with the mover's cards, and any that the move names."""
        for first in event.transfers[:1]:
            is_named = not isinstance(event.move, CardMove) or event.move.card in first.cards
            return is_named and event.player in (first.source.owner, first.target.owner)
        return False

    def _note_trump(self, move: Move | None) -> None:
        """Note whether a bid has told the hand's trump. A plug-in may make trump in any way."""
        view = self._view
        if type(move) is moves.Call:
            self._is_trump_told = move.suit is view.trump
        elif type(move) is moves.OrderUp and view.upcard is not None:
            self._is_trump_told = view.upcard.suit is view.trump
        elif type(move) is moves.CallNoTrump:
            self._is_trump_told |= view.trump is None

    def _phrase(self, move: Move, player: int) -> str:
        if phrase := bid_in_words(move, self._view, is_defender=self.maker == 1 - player):
            return phrase
        if isinstance(move, Concealed):
            return f'choose "{printable(move.kind.verb)}" with a hidden card'
        if isinstance(move, CardMove) and str(move) == f"{move.verb} {move.card}":
            return f'choose "{printable(move.verb)}" with {self._spell(move.card)}'
        return f'choose "{printable(move)}"'

    def _dealt(self, transfer: Transfer) -> Iterator[str]:
        target, cards = transfer.target, self._cards(transfer)
        if target == zones.UPCARD:
            yield f"The upcard is {cards}."
        elif transfer.cards and target.owner is not None and target in zones.HAND:
            yield self.people[target.owner].does(f"hold {cards}")
        elif target.owner is not None and target in zones.FACE_UP:
            yield self.people[target.owner].does(f"have {cards} face up")
        elif transfer.cards:
            yield f"{capitalised(cards)} {_be(transfer)} dealt to {self._place(target)}."

    def _played(self, transfer: Transfer) -> Iterator[str]:
        view, (card,) = self._view, transfer.cards
        if not self._is_trump_told:
            self._is_trump_told = True
            suit = None if view.trump is None else capitalised(suit_in_words(view.trump))
            yield "There is no trump." if suit is None else f"{suit} are trump."
        verb = "play" if self._plays % 2 else "lead"
        self._plays += 1
        title = bower_title(card, self._ranking)
        aside = f", the {title}" if title else ""
        yield self.people[transfer.source.owner or 0].does(f"{verb} {self._spell(card)}{aside}")

    def _trick(self, trick: Trick) -> str:
        if trick.winner is None:
            suit = suit_in_words(self._ranking.suit_of[trick.cards[0]._number])
            return f"That is a revoke, after a lead of {suit}."
        winning, losing = trick.cards if trick.winner == trick.leader else trick.cards[::-1]
        reason = _why_won(winning, losing, self._ranking)
        return self.people[trick.winner].does(f"take the trick{reason}")

    def _moved(self, transfer: Transfer, *, is_swap: bool) -> str:
        source, target, cards = transfer.source, transfer.target, self._cards(transfer)
        if target == zones.TURNED_DOWN:
            return f"{capitalised(cards)} {_be(transfer)} turned down."
        if target.owner is not None:
            person, own = self.people[target.owner], source.owner == target.owner
            if target in zones.HAND:
                if source in (zones.UPCARD, zones.STOCK) or (own and is_swap):
                    return person.does(f"{'draw' if source == zones.STOCK else 'pick up'} {cards}")
                return person.does(f"take {cards} from {self._place(source, target.owner)}")
            if own and target in zones.DISCARDS:
                return person.does(f"discard {cards}")
            if own and target in zones.FACE_UP:
                return person.does(f"{'turn up' if source.seen_by == 'nobody' else 'show'} {cards}")
        if source == zones.STOCK and target.seen_by == "everyone":
            return f"{capitalised(cards)} {_be(transfer)} turned up for {self._place(target)}."
        route = f"from {self._place(source)} to {self._place(target)}"
        return f"{capitalised(cards)} {'goes' if transfer.count == 1 else 'go'} {route}."

    def _cards(self, transfer: Transfer) -> str:
        if not transfer.cards:
            return "a card" if transfer.count == 1 else counted(transfer.count, "card")
        if transfer.count == 1:
            return self._spell(transfer.cards[0])
        # Trump may have been made since, and an event's text should not change.
        places = self._view._sight.plan.ranking(None).place_in_hand
        cards = sorted(transfer.cards, key=lambda card: places[card._number])
        return joined([self._spell(card) for card in cards])

    def _place(self, zone: Zone, subject: int | None = None) -> str:
        name = printable(zone.name)
        if zone in zones.FACE_UP or zone in zones.COVERED:
            name += " cards"
        if zone.owner is None:
            return f"the {name}"
        owner = self.people[zone.owner]
        return (
            f"{'their' if zone.owner == subject and not owner.is_you else owner.possessive} {name}"
        )


def bid_in_words(move: Move, view: View, *, is_defender: bool) -> str | None:
    """Return words such as "order up hearts", for a built-in move that names no card."""
    if type(move) is moves.Call:
        return f"call {suit_in_words(move.suit)}"
    if type(move) is moves.OrderUp and view.upcard is not None:
        return f"order up {suit_in_words(view.upcard.suit)}"
    return "defend alone" if type(move) is moves.Alone and is_defender else _PHRASES.get(type(move))


def _be(transfer: Transfer) -> str:
    return "is" if transfer.count == 1 else "are"


def _gathered(transfers: Iterable[Transfer]) -> Iterator[Transfer]:
    """Join neighbouring transfers that one sentence can tell."""
    for _, run in groupby(transfers, lambda each: (each.source, each.target, bool(each.cards))):
        alike = list(run)
        source, target = alike[0].source, alike[0].target
        if target == zones.PLAYED:
            yield from alike
        else:
            cards = tuple(card for each in alike for card in each.cards)
            yield Transfer(source, target, sum(each.count for each in alike), cards, ())


def _why_won(winning: Card, losing: Card, ranking: Ranking) -> str:
    """Return the words that follow "takes the trick". A plain higher card needs none."""
    trump = ranking.trump
    suit, other = ranking.suit_of[winning._number], ranking.suit_of[losing._number]
    if winning == JOKER and ranking.suits[suit][0] == JOKER:
        return f" with the joker, the highest {'trump' if suit is trump else one_of_suit(suit)}"
    if title := bower_title(winning, ranking):
        aside = "" if winning.suit is suit else f", which counts as a {one_of_suit(suit)}"
        return f" with the {title}{aside}"
    if suit is trump:
        return " with the higher trump" if other is trump else " with a trump"
    return "" if other is suit else f", since {suit_in_words(suit)} were led"


def verdict(result: HandResult, people: People, loners: Collection[int | None] = ()) -> str:
    """Tell how a hand ended and what it scored. ``loners`` are the players who went alone."""
    if result.ending == "thrown-in":
        again = people[result.dealer]
        return f"The hand is thrown in: nobody scores, and {again} {again.verb('deal')} again."
    if result.ending == "passed-out":
        return "The hand is passed out, and nobody scores."
    if result.ending == "revoked" or result.maker is None:
        return " ".join(["The revoke ends the hand.", *_points(result, people, ("", ""))])
    maker, defender = result.maker, 1 - result.maker
    taken, total = result.tricks_won[maker], sum(result.tricks_won)
    share = f"{in_words(taken) if taken else 'none'} of the {counted(total, 'trick')}"
    reasons = ["", ""]
    if result.folded:
        when = f"after {counted(total, 'trick')}" if total else "before any trick is taken"
        summary = f"The hand ends {when}."
    elif result.euchred:
        share = f"only {share}" if taken else share
        summary = people[maker].does(f"take {share} as the maker", "are euchred")
        reasons[defender] = " for the euchre"
        if defender in loners:
            reasons[defender] += ", defending alone"
        if not taken:
            reasons[defender] += ", having taken every trick"
    elif result.march:
        summary = people[maker].does("take every trick as the maker, which is a march")
        reasons[maker] = " for the march"
        if maker in loners:
            reasons[maker] += ", having gone alone"
    else:
        alone = ", going alone" if maker in loners else ""
        summary = people[maker].does(f"take {share} as the maker{alone}")
    return " ".join([summary, *_points(result, people, reasons)])


def standing(scores: tuple[int, int], winner: int | None, people: People) -> str:
    """Tell who leads the game, or has won it."""
    high, low = max(scores), min(scores)
    if winner is not None:
        return people[winner].does(f"win the game, {scores[winner]} to {scores[1 - winner]}")
    if high == low:
        return f"The score is {high} each."
    return people[scores.index(high)].does(f"are ahead, {high} to {low}")


def resignation(loser: int, people: People) -> str:
    """Tell who has resigned, and so who wins."""
    return f"{people[loser].does('resign')} {people[1 - loser].does('win the game')}"


def _points(result: HandResult, people: People, reasons: Sequence[str]) -> Iterator[str]:
    if not any(result.points):
        yield "Nobody scores."
    for player in (1, 0) if result.maker else (0, 1):
        if points := result.points[player]:
            verb, size = "score" if points > 0 else "lose", abs(points)
            yield people[player].does(f"{verb} {size} {plural(size, 'point')}{reasons[player]}")


def bower_title(card: Card, ranking: Ranking) -> str | None:
    """Return "right bower" or "left bower" if a ranking makes a card one."""
    if (trump := ranking.trump) is None or card.rank is not Rank.JACK:
        return None
    trumps = [each for each in ranking.suits[trump] if each != JOKER]
    if card.suit is trump:
        return "right bower" if trumps[:1] == [card] else None
    return "left bower" if card.suit is trump.same_colour and card in trumps else None
