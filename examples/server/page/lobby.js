// Starting a game, and joining one.

import { Refusal, addressOf, dropSeat, keepSeat, keptSeats, request } from "./api.js";
import { $, fill, h, notify } from "./dom.js";
import { offerRules, rulesList } from "./room.js";

const MOST_LISTED = 4;
const form = $("new-game");

export async function openLobby() {
  const { variants, levels } = await request("choices");
  const last = JSON.parse(localStorage.getItem("settings") ?? "{}");
  const chosen = () => variants.find((variant) => variant.name === form.elements.variant.value);
  fill(
    $("variants"),
    variants.map((variant) => tile("variant", variant.name, variant.title)),
  );
  fill(
    $("opponents"),
    levels.map(({ level, title }) => tile("bot", level, title, `Bot, level ${level}`)),
    tile("bot", "", "A friend", "Send a link"),
  );
  preselect("variant", last.variant, 0);
  preselect("bot", last.bot === null ? "" : last.bot, 1);
  offerSettings(chosen(), last.variant === chosen().name ? last : {});
  form.onchange = ({ target }) => {
    if (target.name === "variant") offerSettings(chosen(), { house_rules: ticked("house") });
    countChanges(chosen());
    localStorage.setItem("settings", JSON.stringify(settings()));
  };
  $("target").oninvalid = () => {
    form.querySelector("details").open = true; // A browser says nothing of a field that is hidden.
    notify("Points to win must be a whole number, 1 or more.");
  };
  offerRules($("lobby-rules"), () => request("rules", { body: settings() }));
  let made; // If the seat is refused, or the answer lost, the next try is at the same game.
  onSubmit(form, async () => {
    const wanted = JSON.stringify(settings());
    if (made?.wanted !== wanted)
      made = { wanted, ...(await request("games", { body: settings() })) };
    return made.game;
  });
  $("lobby").hidden = false;
  await listGames();
}

export function openInvitation(game, { rules, names, watch, winner }) {
  const host = h("bdi", {}, names.find(Boolean) ?? "Someone");
  const closed =
    winner !== null ? "This game is over" : names.every(Boolean) && "Both seats are taken";
  fill($("invitation-title"), closed || [host, " invites you to play"]);
  fill($("invitation-summary"), rulesList(rules));
  fill($("invitation-links"), h("a.button", { href: `?watch=${watch}` }, "Watch"));
  offerRules($("invitation-rules"), () => request(`watch/${watch}/rules`));
  onSubmit($("join"), () => game);
  $("join").hidden = Boolean(closed);
  $("invitation").hidden = false;
}

/** Take a seat. The token is kept before it is sent, so that a lost answer does not lose the seat. */
export async function sit(game, name, token) {
  const { watch } = await request(`games/${game}`);
  keepSeat({ game, token, name, watch });
  try {
    const { player } = await request(`games/${game}/seats`, { body: { name, token } });
    keepSeat({ token, player });
    return { watch, player };
  } catch (error) {
    const isHeld = keptSeats().some((kept) => kept.token === token && "player" in kept);
    if (error instanceof Refusal && !isHeld) dropSeat(token);
    throw error;
  }
}

function tokenFor(game) {
  const bytes = [...crypto.getRandomValues(new Uint8Array(32))];
  const fresh = bytes.map((byte) => byte.toString(16).padStart(2, "0")).join("");
  return keptSeats().find((kept) => kept.game === game)?.token ?? fresh;
}

/** Have a form take a seat in the game that `findGame` gives, once however often it is sent. */
function onSubmit(form, findGame) {
  const [button, name] = [form.querySelector(".primary"), form.elements.name];
  name.value = localStorage.getItem("name") ?? "";
  form.oninput = () => notify();
  form.onsubmit = async (event) => {
    event.preventDefault();
    button.disabled = true;
    notify();
    try {
      const game = await findGame();
      const seat = await sit(game, name.value, tokenFor(game));
      localStorage.setItem("name", name.value);
      location.assign(addressOf(seat));
    } catch (error) {
      notify(error.message);
      button.disabled = false;
    }
  };
}

const boxes = (name) => [...form.querySelectorAll(`[name=${name}]`)];
const ticked = (name) => boxes(name).flatMap((box) => (box.checked ? [box.value] : []));

/** Return what the form says, as the server takes it. */
const settings = () => ({
  variant: form.elements.variant.value,
  bot: Number(form.elements.bot.value) || null,
  target: $("target").valueAsNumber,
  house_rules: ticked("house"),
  ...Object.fromEntries(boxes("switch").map((box) => [box.value, box.checked])),
});

function tile(name, value, title, detail) {
  const radio = h("input.unseen", { type: "radio", name, value });
  return h("label.tile", {}, radio, h("b", {}, title), detail && h("small", {}, detail));
}

/** Choose the option with a value, or else the one at an index. */
function preselect(name, value, index) {
  (boxes(name).find((option) => option.value === `${value}`) ?? boxes(name)[index]).checked = true;
}

/** Show a variant's settings as `wanted` has them, or else as the variant comes. */
function offerSettings(variant, wanted) {
  const box = (name, option, checked) =>
    h(
      "label.option",
      {},
      h("input", { type: "checkbox", name, value: option.name, checked }),
      h("span", {}, h("b", {}, option.title), " ", h("small", {}, option.about)),
    );
  fill($("variant-about"), variant.about);
  fill(
    $("settings"),
    variant.house_rules.map((rule) => box("house", rule, wanted.house_rules?.includes(rule.name))),
    variant.switches.map((option) => box("switch", option, wanted[option.name] ?? option.on)),
  );
  $("target").value = wanted.target ?? variant.target;
  countChanges(variant);
}

/** Show that settings differ from the usual ones, even while they are folded away. */
function countChanges(variant) {
  const now = settings();
  const switched = variant.switches.filter(({ name, on }) => now[name] !== on);
  const count = now.house_rules.length + switched.length + (now.target !== variant.target);
  fill($("settings-chosen"), count > 0 && `(${count} changed)`);
}

/** List every game that is under way, and the latest of the others while there is room. */
async function listGames() {
  const seats = keptSeats().filter((seat, n) => !seat.isOver || n < MOST_LISTED);
  const items = await Promise.all(seats.map((seat) => listed(seat).catch(() => null)));
  fill($("kept").querySelector("ul"), items);
  $("kept").hidden = !items.some(Boolean);
}

async function listed({ game, token, name, player }) {
  player ??= (await sit(game, name, token)).player; // The answer to taking it was lost.
  const { rules, names, scores, winner } = await request(`games/${game}`);
  const rival = names[1 - player];
  const state = winner === null ? "Under way" : winner === player ? "Won" : "Lost";
  const title = h("bdi", {}, `${rules.title} ${rival ? `against ${rival}` : "with a friend"}`);
  const standing = rival ? `${state}, ${scores[player]}–${scores[1 - player]}` : "Not yet joined";
  const href = `?game=${game}&player=${player}`;
  return h("li", {}, h("a", { href }, title, " ", h("small", {}, standing)));
}
