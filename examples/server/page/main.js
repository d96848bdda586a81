// Choosing the screen from the address.

import { Line, keptSeats } from "./api.js";
import { $, fill } from "./dom.js";
import { Game } from "./game.js";
import { openInvitation, openLobby } from "./lobby.js";
import { Review } from "./review.js";

function open(query) {
  const [game, key] = [query.get("game"), query.get("watch")];
  const seat = keptSeats().find((s) => s.game === game && `${s.player}` === query.get("player"));
  if (!seat && !key) return game ? openInvitation(game) : openLobby();
  const line = seat
    ? new Line(`games/${game}`, seat.token, seat.player)
    : new Line(`watch/${encodeURIComponent(key)}`);
  return query.has("review") ? new Review(line).open() : new Game(line, seat).play();
}

try {
  await open(new URLSearchParams(location.search));
} catch (error) {
  for (const screen of ["lobby", "invitation", "room"]) $(screen).hidden = true;
  fill($("failure-cause"), error.message);
  $("failure").hidden = false;
}
