// Starting a game, and joining one.

import { addressOf, keepSeat, keptSeats, request } from "./api.js";
import { $, fill, h, notify } from "./dom.js";
import { rulesList } from "./room.js";

const MOST_LISTED = 4;

export async function openLobby() {
  const { variants, levels } = await request("choices");
  const form = $("new-game");
  const chosen = () => variants.find((variant) => variant.name === form.elements.variant.value);
  const ticked = (name) =>
    [...form.querySelectorAll(`[name=${name}]:checked`)].map((box) => box.value);

  fill(
    $("variants"),
    variants.map((variant) => tile("variant", variant.name, variant.title)),
  );
  fill(
    $("opponents"),
    levels.map(({ level, title }) => tile("bot", level, title, `Bot, level ${level}`)),
    tile("bot", "", "A friend", "Send a link"),
  );
  preselect(form, "variant", 0);
  preselect(form, "bot", 1);
  offerSettings(chosen());
  form.onchange = ({ target }) => {
    if (target.name === "variant") offerSettings(chosen(), ticked("house"));
    fill($("settings-chosen"), ticked("house").length > 0 && `(${ticked("house").length} added)`);
  };
  onSubmit(form, async () => {
    const { variant, bot } = form.elements;
    const body = {
      variant: variant.value,
      target: $("target").valueAsNumber,
      house_rules: ticked("house"),
      bot: Number(bot.value) || null,
    };
    for (const { name } of chosen().switches) body[name] = ticked("switch").includes(name);
    const { game } = await request("games", { body });
    localStorage.setItem("variant", variant.value);
    localStorage.setItem("bot", bot.value);
    await sit(game, form);
  });
  listGames();
  $("lobby").hidden = false;
}

export async function openInvitation(game) {
  const { rules, names, watch } = await request(`games/${encodeURIComponent(game)}`);
  const isFull = !names.includes(null);
  const host = h("bdi", {}, names.find(Boolean) ?? "Someone");
  const mine = keptSeats().filter((seat) => seat.game === game);
  fill($("invitation-title"), isFull ? "Both seats are taken" : [host, " invites you to play"]);
  fill($("invitation-rules"), rulesList(rules));
  fill(
    $("invitation-links"),
    mine.map((seat) => h("a.button", { href: addressOf(seat) }, `Return as ${names[seat.player]}`)),
    h("a.button", { href: `?watch=${watch}` }, "Watch"),
  );
  onSubmit($("join"), () => sit(game, $("join")));
  $("join").hidden = isFull;
  $("invitation").hidden = false;
}

async function sit(game, form) {
  const name = form.elements.name.value;
  const seat = { game, ...(await request(`games/${game}/seats`, { body: { name } })) };
  keepSeat(seat);
  localStorage.setItem("name", name);
  location.assign(addressOf(seat));
}

/** Send a form once, however often its button is pressed. */
function onSubmit(form, send) {
  const button = form.querySelector("button");
  form.elements.name.value = localStorage.getItem("name") ?? "";
  addEventListener("pageshow", () => (button.disabled = false));
  form.onsubmit = (event) => {
    event.preventDefault();
    button.disabled = true;
    send().catch((error) => {
      notify(error.message);
      button.disabled = false;
    });
  };
}

function tile(name, value, title, detail) {
  const radio = h("input.unseen", { type: "radio", name, value });
  return h("label.tile", {}, radio, h("b", {}, title), detail && h("small", {}, detail));
}

/** Choose what was chosen last time, or else the option at an index. */
function preselect(form, name, index) {
  const options = [...form.elements[name]];
  const last = options.find((option) => option.value === localStorage.getItem(name));
  (last ?? options[index]).checked = true;
}

function offerSettings(variant, ticked = []) {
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
    variant.house_rules.map((rule) => box("house", rule, ticked.includes(rule.name))),
    variant.switches.map((option) => box("switch", option, option.on)),
  );
  $("target").value = variant.target;
}

/** List every game that is under way, and the latest of the others while there is room. */
function listGames() {
  const seats = keptSeats().filter((seat, n) => seat.title && (!seat.isOver || n < MOST_LISTED));
  const link = (seat) =>
    h("a", { href: addressOf(seat) }, h("bdi", {}, seat.title), " ", h("small", {}, seat.standing));
  fill(
    $("kept").querySelector("ul"),
    seats.map((seat) => h("li", {}, link(seat))),
  );
  $("kept").hidden = seats.length === 0;
}
