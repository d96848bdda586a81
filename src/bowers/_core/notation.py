"""Reading cards, suits and moves as people type them."""

import functools
import itertools
import re
from collections.abc import Iterable, Mapping
from typing import TypeVar

from bowers._core import moves
from bowers._core.arguments import listing, quote
from bowers._core.cards import CARDS, JOKER, RANKS, SUITS, Card, Rank, Suit
from bowers._core.errors import NotationError
from bowers._core.moves import Move

_T = TypeVar("_T")
_MAX_TEXT = 2000
_MAX_CARDS = 100
_UNICODE_CARDS = "[\U0001f0a1-\U0001f0df]"
# Cards with nothing between them, all with the rank first or all with the suit first.
_RANK, _SUIT = "(?:10|[789ntjqka])", "[cdhs♣♦♥♠♧♢♡♤❤]"
_RUN_TOGETHER = [f"jk|{_UNICODE_CARDS}|{pair}" for pair in (_RANK + _SUIT, _SUIT + _RANK)]
_SYNONYMS = {
    "order": "order up",
    "orderup": "order up",
    "order it up": "order up",
    "pick up": "order up",
    "pick it up": "order up",
    "go alone": "alone",
    "takedummy": "take dummy",
    "take the dummy": "take dummy",
    **{
        f"{verb}{words}": "no trump"
        for verb in ("", "call ")
        for words in ("no trump", "no trumps", "notrump", "notrumps", "nt")
    },
    "throwin": "throw in",
    "throw it in": "throw in",
}


def parse_card(text: str) -> Card:
    """Read a card, in any case and spacing.

    >>> {str(parse_card(text)) for text in ["jh", "HJ", "J♥", "Jack of Hearts", "🂻"]}
    {'JH'}

    Raises:
        NotationError: If the text is not the joker or a card from seven to ace.
    """
    card = find_card(normalise(text, "a card"))
    if card is None:
        raise NotationError(
            f"{quote(text)} is not a card: give a rank (7 8 9 T J Q K A) and a suit "
            "(C D H S), as in JH, 10S or 'jack of hearts'"
        )
    return card


def parse_cards(cards: str | Iterable[Card | str]) -> tuple[Card, ...]:
    """Read several cards, keeping their order. A set has none, so its cards are sorted.

    In one string, cards may have commas, spaces or nothing between them. Brackets and quotes
    are ignored, so a printed list will do.

    >>> parse_cards("JH 10s, ace of clubs")
    (<Card JH>, <Card TS>, <Card AC>)
    >>> parse_cards("AhKd") == parse_cards("['AH', 'KD']")
    True

    Raises:
        NotationError: If any part is not a card.
    """
    if isinstance(cards, str):
        check_text(cards, "a list of cards")
        parts = re.split(r"""<Card |[,;\n\[\](){}>'"\u2018-\u201d]""", cards)
        return tuple(card for part in parts for card in _read_run(part))
    if isinstance(cards, bytes) or not isinstance(cards, Iterable):
        raise TypeError(f"expected cards, card texts or one string of them, not {quote(cards)}")
    items = list(itertools.islice(cards, _MAX_CARDS + 1))
    if len(items) > _MAX_CARDS:
        raise NotationError(f"over {_MAX_CARDS} cards were given, and only {len(CARDS)} exist")
    read = [item if isinstance(item, Card) else parse_card(item) for item in items]
    return tuple(sorted(read) if is_unordered(cards) else read)


def is_unordered(items: object) -> bool:
    """Tell whether some items come in an order that may change from one run to the next."""
    return isinstance(items, set | frozenset) and len(items) > 1


def in_order(items: _T, what: str) -> _T:
    """Return items whose order decides a result, refusing a set of them."""
    if is_unordered(items):
        raise TypeError(f"the order of {what} matters, and a set has no order: give a list")
    return items


def parse_suit(text: str) -> Suit:
    """Read a suit from its letter, name or symbol.

    >>> parse_suit("hearts")
    Suit.HEARTS

    Raises:
        NotationError: If the text is not a suit.
    """
    suit = find_suit(normalise(text, "a suit"))
    if suit is None:
        raise NotationError(f"{quote(text)} is not a suit: give C, D, H, S or a suit's name")
    return suit


def check_text(text: object, what: str) -> None:
    """Refuse what is not text, or is too long to be worth reading."""
    if not isinstance(text, str):
        raise TypeError(f"expected the text of {what}, not {quote(text)}")
    if len(text) > _MAX_TEXT:
        raise NotationError(f"{quote(text)} is far too long to be {what}")


def normalise(text: str, what: str) -> str:
    """Fold case and spacing, and drop what phones and editors add unseen."""
    check_text(text, what)
    visible = re.sub("[\ufe0e\ufe0f\ufeff\u200b]", "", text)
    return " ".join(re.sub("[-_\u2010-\u2014]", " ", visible).lower().split())


def find_suit(words: str) -> Suit | None:
    """Look up a suit in normalised text."""
    return _suit_spellings().get(words)


def find_card(words: str) -> Card | None:
    """Look up a card in normalised text."""
    return _card_spellings().get(words.removeprefix("the ").replace(" ", ""))


def _read_run(text: str) -> list[Card]:
    """Read cards that only spaces separate, each of up to four words."""
    words = [part for word in normalise(text, "a list of cards").split() for part in _split(word)]
    cards = []
    while words:
        for size in range(1, 5):
            card = find_card(" ".join(words[:size]))
            if card is not None:
                break
        else:
            long_form = " ".join(words[:3]) if words[1:2] == ["of"] else None
            card = parse_card(long_form or words[0].upper())  # Raises, naming the words.
        cards.append(card)
        del words[:size]
    return cards


def _split(word: str) -> list[str]:
    """Split cards that are run together. Any other word stays whole, but for "and"."""
    if len(word) > 2 or not word.isascii():
        for pattern in _RUN_TOGETHER:
            if "".join(parts := re.findall(pattern, word)) == word:
                return parts
    return [] if word == "and" else [word]


@functools.cache
def _suit_spellings() -> Mapping[str, Suit]:
    spellings: dict[str, Suit] = {}
    for suit, outline in zip(SUITS, "♧♢♡♤", strict=True):
        name = suit.name.lower()
        spellings |= dict.fromkeys([name, name[:-1], name[0], suit.symbol, outline], suit)
    spellings["❤"] = Suit.HEARTS
    return spellings


@functools.cache
def _card_spellings() -> Mapping[str, Card]:
    spellings = dict.fromkeys(["jk", "joker", "benny", "🃏", "🂿", "🃟"], JOKER)
    for (suit_text, suit), rank in itertools.product(_suit_spellings().items(), RANKS):
        card = Card(rank, suit)
        number = [str(rank.value)] if rank <= Rank.TEN else []
        initial = ["n"] if rank is Rank.NINE else []  # As Euchre Game Notation writes it.
        for text in [str(rank).lower(), rank.name.lower(), *number, *initial]:
            forms = [text + suit_text, suit_text + text, f"{text}of{suit_text}"]
            spellings |= dict.fromkeys(forms, card)
        # Unicode has a row for each suit from spades, with the ace first and a knight at 12.
        column = 1 if rank is Rank.ACE else rank.value + (rank > Rank.JACK)
        spellings[chr(0x1F0D0 - 16 * SUITS.index(suit) + column)] = card
    return spellings


class Vocabulary:
    """Reads the built-in moves, and any that a ruleset declares."""

    def __init__(self, declared: Iterable[Move] = ()) -> None:
        own = {str(move): move for move in declared}
        self._exact = {**_standard_moves(), **own}
        self._loose = {normalise(text, "a move"): move for text, move in self._exact.items()}
        self._examples = _examples(own or self._exact)

    def read(self, text: str) -> Move:
        """Return the move that text spells, or raise NotationError."""
        check_text(text, "a move")
        return self._exact.get(text) or self._read_loosely(text)

    def _read_loosely(self, text: str) -> Move:
        words = normalise(text, "a move")
        move = self._loose.get(words) or self._loose.get(_SYNONYMS.get(words, words))
        if move is not None:
            return move
        for verb, example in {**_examples(_standard_moves()), **self._examples}.items():
            prefix = normalise(verb, "a verb")
            if not words.startswith(prefix):
                continue
            rest = words.removeprefix(prefix).strip()
            argument = find_card(rest) or find_suit(rest) or rest
            move = self._loose.get(f"{prefix} {argument}".lower())
            if move is not None:
                return move
            if example != verb and words.partition(" ")[0] == prefix:
                raise NotationError(
                    f"{quote(text)} is not a move: '{verb}' is written as in '{example}'"
                )
        examples = listing(f"'{example}'" for example in self._examples.values())
        raise NotationError(f"{quote(text)} is not a move: moves look like {examples}")


@functools.cache
def standard_vocabulary() -> Vocabulary:
    """Return the reader for when no ruleset is given."""
    return Vocabulary()


@functools.cache
def _standard_moves() -> Mapping[str, Move]:
    spoken = (moves.Pass, moves.OrderUp, moves.Alone, moves.TakeDummy)
    spoken_later = (moves.Keep, moves.Swap, moves.DrawCards, moves.CallNoTrump, moves.ThrowIn)
    built_in: list[Move] = [kind() for kind in spoken + spoken_later]
    built_in += [moves.Call(suit) for suit in SUITS]
    built_in += [kind(card) for kind in (moves.Discard, moves.Play, moves.Take) for card in CARDS]
    return {str(move): move for move in built_in}


def _examples(by_text: Mapping[str, Move]) -> dict[str, str]:
    """Return a move's text for each verb."""
    return {move.verb: text for text, move in by_text.items() if not text.endswith(str(JOKER))}
