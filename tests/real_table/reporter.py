"""What a person at a real table would report, worked out from the engine's public events."""

import bowers
from bowers.rules import COVERED, DECK, FACE_UP, HAND, UPCARD


def sighted(seen, event, named):
    """List the cards that came from where the player could not see, as ``saw`` takes them."""
    transfers = [
        transfer
        for transfer in event.transfers
        if transfer.source.seen_by == "nobody"
        or (transfer.source.seen_by == "owner" and transfer.source.owner != seen.player)
    ]
    if all(transfer.source in COVERED for transfer in transfers):
        transfers.sort(key=lambda transfer: transfer.source.owner == event.player)
    return [card for transfer in transfers for card in transfer.cards if card not in named]


def report_deal(seen):
    """Rebuild the first view of a hand from what its player can read off the table."""
    (event,) = seen.events

    def dealt(zone):
        routes = [t for t in event.transfers if (t.source, t.target) == (DECK, zone)]
        return [card for transfer in routes for card in transfer.cards]

    hand, face_up = dealt(HAND[seen.player]), [dealt(zone) for zone in FACE_UP]
    return bowers.View.from_deal(
        seen.rules,
        player=seen.player,
        hand=hand,
        upcard=seen.upcard,
        face_up=face_up,
        dealer=seen.dealer,
        scores=seen.scores,
        saw=sighted(seen, event, [*hand, *face_up[0], *face_up[1], *dealt(UPCARD)]),
    )


def report_move(seen):
    """Return the text of a view's last move, and the other cards that it showed."""
    event = seen.events[-1]
    saw = sighted(seen, event, [getattr(event.move, "card", None)])
    revoked = seen.turn is None and seen.results[-1].ending == "revoked"
    if revoked and event.player != seen.player:
        return f"revoke {event.move.card}", saw
    return str(event.move), saw
