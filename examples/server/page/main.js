// Choosing the screen from the address.

import { Line, addressOf, keptSeats, request } from "./api.js";
import { $, fill } from "./dom.js";
import { Game } from "./game.js";
import { openInvitation, openLobby, sit } from "./lobby.js";
import { Review } from "./review.js";

async function open(query) {
  const [game, key, player] = ["game", "watch", "player"].map((name) => query.get(name));
  if (game) return follow(game, query);
  if (!key) return openLobby();
  const seat = keptSeats().find((kept) => kept.watch === key && `${kept.player}` === player);
  const line = seat
    ? new Line(`games/${seat.game}`, seat.token, seat.player)
    : new Line(`watch/${encodeURIComponent(key)}`);
  return query.has("review") ? new Review(line).open() : new Game(line, seat).play();
}

/** Follow a link with a game's id. It offers a seat only to someone who has none in that game. */
async function follow(game, query) {
  const about = await request(`games/${encodeURIComponent(game)}`);
  const mine = keptSeats().filter((kept) => kept.game === game);
  const seat = mine.find((kept) => `${kept.player}` === query.get("player")) ?? mine[0];
  if (!seat && !query.has("player")) return openInvitation(game, about);
  // Asking again with the same token gives the same seat, even if the first answer was lost.
  const address = seat
    ? addressOf(await sit(game, seat.name, seat.token))
    : `?watch=${about.watch}`;
  location.replace(query.has("review") ? `${address}&review` : address);
}

// A page that the Back button brings out of the browser's cache would be out of date.
addEventListener("pageshow", ({ persisted }) => persisted && location.reload());

try {
  await open(new URLSearchParams(location.search));
} catch (error) {
  for (const screen of ["lobby", "invitation", "room"]) $(screen).hidden = true;
  fill($("failure-cause"), error.message);
  $("failure").hidden = false;
}
