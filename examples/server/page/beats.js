// Turning a step of the game into the tables that a person should see.
//
// The scene after a move no longer has the trick that the move finished, and after a hand's last
// move it is already the next hand. The move's entry in the log has what is needed to show both.

/** Return a step's beats, each a `scene` to draw and the `entry` that led to it. */
export function beatsOf(before, scene) {
  const [entry, deal] = scene.log;
  if (deal)
    return [
      { scene: ending(before, entry), entry },
      { scene, entry: deal },
    ];
  return [{ scene: { ...scene, trick: entry.trick ?? scene.trick }, entry }];
}

/** Return a scene that is only to be looked at, since the game is known to have moved on. */
export const inert = (scene) => ({ ...scene, moves: [], why_not: {}, help: "" });

function ending(before, { transfers, trick, result }) {
  const moved = transfers.flatMap((transfer) => transfer.cards.map((card) => card.text));
  const stays = (card) => card && !moved.includes(card.text);
  const emptied = (zone) => {
    const taken = transfers.filter((transfer) => transfer.source === zone.id);
    const hidden = zone.cards.length ? 0 : taken.reduce((n, t) => n + t.cards.length + t.unseen, 0);
    return { ...zone, cards: zone.cards.filter(stays), unseen: Math.max(0, zone.unseen - hidden) };
  };
  const seats = before.seats.map((seat, player) => ({
    ...seat,
    score: result.scores[player],
    tricks: result.tricks[player],
    zones: seat.zones.map(emptied),
    piles: seat.piles.map((pile) => ({ ...pile, top: stays(pile.top) ? pile.top : null })),
  }));
  const tricks = trick ? [...before.tricks, trick] : before.tricks;
  return {
    ...inert(before),
    seats,
    trick,
    tricks,
    turn: null,
    status: "",
    cursor: null,
    stamp: null,
  };
}
