"""A game for any screen: the table, and the log of how it came to be so."""

from collections.abc import Iterator, Mapping, Sequence
from typing import Literal, SupportsIndex

from bowers._core.arguments import player_number, printable, quote, whole_number
from bowers._core.english import capitalised, card_in_words
from bowers._core.masks import cards_of, mask_of
from bowers._core.moves import CardMove, Concealed, Discard, Play
from bowers._display.narration import Narrator, resignation
from bowers._display.shape import Scene, SceneEntry, SceneTransfer
from bowers._display.stamps import HandLog
from bowers._display.tabletop import Faces, faces_under, label, tabletop, zone_id
from bowers._engine.deal import entries_to
from bowers._engine.position import Position
from bowers._engine.slots import player_or_none
from bowers._engine.zones import DECK, Zone
from bowers._game.refusals import reason_against
from bowers._game.state import State, position_of
from bowers._views.events import Contents, Transfer
from bowers._views.sight import ALL_SEEING, SPECTATOR, observe
from bowers._views.view import View


def scene(
    state: State,
    player: SupportsIndex | None,
    *,
    names: Sequence[str] | None = None,
    since: SupportsIndex | str | None = None,
) -> Scene:
    """Return all that a screen needs to draw a game, as JSON values that are safe to send.

    >>> deck = stack_deck(FiveCard(), upcard="9H")
    >>> state = new_game(FiveCard(), decks=[deck])
    >>> shown = scene(state, 0)
    >>> [(move["text"], move["label"]) for move in shown["moves"]]
    [('pass', 'Pass'), ('order-up', 'Order up hearts')]
    >>> shown["moves"][0]["meaning"]
    'The choice goes to your opponent, the dealer.'
    >>> later = scene(apply(state, "pass"), 0, names=["Ann", "Bo"], since=shown["stamp"])
    >>> [entry["text"] for entry in later["log"]], later["status"]
    (['Ann passes.'], 'Waiting for Bo.')

    Args:
        state: The game.
        player: Whose screen it is, or ``None`` for a spectator, who sees only what both
            players have seen.
        names: What to call players 0 and 1, as for :func:`narrate`.
        since: The ``stamp`` of this player's last scene, for a log of only what is new. Or how
            many of the game's entries to leave out, such as an earlier ``cursor``. By default,
            and for a stamp that the game never passed through, as after an undo, the log
            begins with the current hand's deal.

    Raises:
        ValueError: If ``since`` is a number that is negative, or beyond the end of the log.
        TypeError: If it is a number written as text.
    """
    watcher = SPECTATOR if player is None else player_number(player)
    return scene_for(position_of(state), watcher, names, since)


def scene_for(
    position: Position,
    watcher: int,
    names: Sequence[str] | None,
    since: SupportsIndex | str | None,
    revealed: Mapping[Zone, Contents] | None = None,
) -> Scene:
    """Return the scene of a player or an onlooker."""
    view = View(observe(position, watcher))
    cursor = entries_to(position) + (view.resigned is not None)
    log = HandLog(position, view._sight)
    first = _first_entry(since, log, cursor)
    if first is None:
        first = position.deal.entries
    hands = [(position, view)] if first < cursor else []
    while hands and (deal := hands[-1][0].deal).entries > first and deal.previous is not None:
        hands.append((deal.previous, View(observe(deal.previous, watcher))))
    return {
        **tabletop(view, names, revealed),
        "why_not": _why_not(position, view),
        "log": [entry for hand in reversed(hands) for entry in _entries(*hand, names, first)],
        "cursor": cursor,
        "stamp": log.stamp(),
    }


def _first_entry(since: SupportsIndex | str | None, log: HandLog, cursor: int) -> int | None:
    """Return how many entries a screen has had, or ``None`` if it must have the hand afresh."""
    if since is None:
        return None
    if isinstance(since, str):
        if since.isdigit():  # A cursor from a query string must not pass for an unknown stamp.
            raise TypeError(f"since must be an integer or a stamp, not {quote(since)}")
        return log.length_at(since)
    first = whole_number(since, "since")
    if not 0 <= first <= cursor:
        raise ValueError(
            f"since must be from 0 to {cursor}, the length of this game's log, not {quote(first)}"
        )
    return first


def _entries(
    position: Position, view: View, names: Sequence[str] | None, first: int
) -> Iterator[SceneEntry]:
    """Yield one hand's entries from the game's ``first`` on, each as it stood at the time."""
    events, start = view.events, max(first - position.deal.entries, 0)
    narrator = Narrator(view, names)
    passages = narrator.tell(events, start)
    # An undealt hand has a position, but no event.
    for then, event in zip(position.line()[start:], events[start:], strict=False):
        narrator.maker = player_or_none(then.maker)
        passage = next(passages)
        faces, move, mover = faces_under(then.ranking), event.move, event.player
        if move is None or mover is None:
            entry = _entry("deal", position, view.dealer, str(passage))
            transfers = (*_dealt_face_down(then, view), *event.transfers)
        else:
            entry, transfers = _entry("move", position, mover, str(passage)), event.transfers
            if not isinstance(move, (CardMove, Concealed)):
                entry["bid"] = label(move, view, then.maker == 1 - mover)
        entry["transfers"] = [_transfer(each, faces) for each in transfers]
        if passage.trick and narrator.last_trick:
            entry["trick"] = faces.trick(narrator.last_trick)
        if then.is_scored():
            entry["result"] = {
                "text": passage.ending,
                "tricks": list(view.tricks_won),
                "points": list(view.results[-1].points),
                "scores": list(view.scores),
            }
        yield entry
    if (loser := view.resigned) is not None:
        yield _entry("resignation", position, loser, resignation(loser, narrator.people))


def _entry(
    kind: Literal["deal", "move", "resignation"], position: Position, player: int, text: str
) -> SceneEntry:
    return {
        "kind": kind,
        "hand": position.deal.ledger.hands + 1,
        "player": player,
        "text": text,
        "bid": None,
        "transfers": [],
        "trick": None,
        "result": None,
    }


def _dealt_face_down(position: Position, view: View) -> Iterator[Transfer]:
    """Yield the part of the deal that a view's first event leaves out, since nobody saw it."""
    deal = position.deal
    for slot in deal.plan.slots:
        if not slot.seers and (count := len(slot.places[deal.dealer])):
            cards = cards_of(deal.dealt_to(slot.number)) if view.player == ALL_SEEING else ()
            yield Transfer(DECK, slot.zone, count, cards, ())


def _transfer(transfer: Transfer, faces: Faces) -> SceneTransfer:
    return {
        "source": zone_id(transfer.source),
        "target": zone_id(transfer.target),
        "cards": faces.row(transfer.cards) if transfer.cards else [],
        "unseen": transfer.count - len(transfer.cards),
    }


def _why_not(position: Position, view: View) -> dict[str, str]:
    """Explain each card in the player's reach that no move names, as ``apply`` would."""
    if view.player not in (0, 1):
        return {}
    offered = [move for move in view.legal_moves if isinstance(move, CardMove)]
    idle = cards_of(position.reach(view.player) & ~mask_of([move.card for move in offered]))
    if not offered or type(offered[0]) not in (Play, Discard):
        reason = "You cannot play it now." if view.legal_moves else "It is not your turn."
        return dict.fromkeys(map(str, idle), reason)
    kind = type(offered[0])
    return {
        str(card): _sentence(reason_against(position, kind(card), card_in_words)) for card in idle
    }


def _sentence(reason: str) -> str:
    return f"{capitalised(printable(reason)).removesuffix('.')}."
