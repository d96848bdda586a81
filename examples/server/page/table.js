// Drawing a scene. Everything here comes from the scene's keys, and nothing from the rules.

import { back, face, pip, spokenName } from "./cards.js";
import { $, capitalised, counted, fill, h, notify } from "./dom.js";
import { withMotion } from "./motion.js";

export class Table {
  /** `near` is the seat at the bottom. Without `onMove`, the table is only to be looked at. */
  constructor(near, onMove = null) {
    Object.assign(this, { near, onMove });
    if (onMove) document.onkeydown = moveFocus;
  }

  /** Draw a scene, and clear whatever was said of the last. `entry` is what has just happened, and `marks` label cards by their text. */
  draw(scene, entry = null, marks = {}) {
    const focused = $("table").contains(document.activeElement) && document.activeElement;
    Object.assign(this, { scene, marks });
    notify();
    $("table").classList.toggle(
      "crowded",
      scene.seats.some((seat) => seat.piles.length > 0),
    );
    $("table").classList.toggle(
      "choosing",
      Boolean(this.onMove) && scene.moves.some((move) => move.card),
    );
    withMotion(entry, () => {
      this.drawSeat($("far"), 1 - this.near);
      this.drawSeat($("near"), this.near);
      this.drawMiddle();
      this.drawButtons(this.onMove ? scene.moves.filter((move) => !cardShown(move.card)) : []);
      fill($("progress"), `Hand ${scene.hand} · ${scene.goal}`);
      const isAllOnButtons =
        this.onMove && scene.moves.length > 0 && scene.moves.every((move) => !move.card);
      fill($("status"), isAllOnButtons ? "Your turn." : scene.status);
      fill($("help"), scene.help);
      fill($("advice"));
      if (entry) fill($("caption"), caption(entry));
    });
    if (focused && !focused.isConnected) restFocus();
  }

  /** Mark the expert's move, and say why it is. */
  advise({ move, reason }) {
    const { label, card } = this.scene.moves.find(({ text }) => text === move);
    const control =
      cardShown(card) || [...$("moves").children].find((b) => b.dataset.move === move);
    if (control) control.dataset.mark = "hint";
    notify();
    fill($("advice"), h("b", {}, `The expert’s choice: ${label}. `), reason);
  }

  /** Put a finished trick aside. The player's cards are left alone, in case one is being clicked. */
  clearTrick() {
    this.scene = { ...this.scene, trick: null };
    withMotion(null, () => this.drawMiddle());
  }

  drawSeat(section, player) {
    const seat = this.scene.seats[player];
    const hand = seat.zones.find((zone) => zone.kind === "hand");
    section.ariaLabel = seat.name;
    section.classList.toggle("to-move", this.scene.turn === player);
    fill(
      section,
      plate(seat, this.hasPlayBegun),
      seat.piles.length > 0 &&
        h(
          "div.piles",
          group("piles"),
          seat.piles.map((pile) => this.pile(pile)),
        ),
      hand ? this.row(hand) : h("div.row.hand"),
      h(
        "div.asides",
        {},
        seat.zones.filter((zone) => zone !== hand).map((zone) => this.zone(zone)),
      ),
    );
  }

  get hasPlayBegun() {
    return this.scene.trick !== null || this.scene.tricks.length > 0;
  }

  /** Until the first trick, the cards that lie face up have the centre to themselves. */
  drawMiddle() {
    const { zones, trump, trick, tricks } = this.scene;
    const isLeftOver = (zone) => trump && zone.cards.length === 1;
    const central = zones.filter(
      (zone) => zone.kind === "open" && !this.hasPlayBegun && !isLeftOver(zone),
    );
    const last = tricks.findLast((each) => each.cards[0].text !== trick?.cards[0].text);
    fill(
      $("middle"),
      h(
        "div.asides",
        {},
        zones.filter((zone) => !central.includes(zone)).map((zone) => this.zone(zone)),
      ),
      h(
        "div.centre",
        {},
        central.map((zone) => labelled(zone.label, this.row(zone))),
        trick && this.trick(trick),
      ),
      h(
        "div.facts",
        {},
        trump && trumpBadge(trump),
        last && labelled("last trick", chips(last.cards)),
      ),
    );
  }

  drawButtons(moves) {
    const explain = (n) => () => $(`meaning-${n}`).scrollIntoView({ block: "nearest" });
    fill(
      $("moves"),
      moves.map((move, n) =>
        h(
          "button",
          {
            ...this.control([move]),
            "aria-describedby": `meaning-${n}`,
            onfocus: explain(n),
            onmouseenter: explain(n),
          },
          move.label,
        ),
      ),
    );
    fill(
      $("meanings"),
      moves.map(({ label, meaning }, n) =>
        h(
          "li",
          { hidden: !meaning },
          h("b", {}, label),
          " ",
          h("span", { id: `meaning-${n}` }, meaning),
        ),
      ),
    );
  }

  /** Draw a zone at the side: small, unless one of its cards can be chosen. */
  zone(zone) {
    if (zone.cards.some((card) => this.movesWith(card).length))
      return labelled(zone.label, this.row(zone));
    const unseen = {
      role: "img",
      "aria-label": counted(zone.unseen, "card"),
      "data-count": zone.unseen,
    };
    const cards = chips(zone.cards, zone.unseen > 0 && back(unseen));
    cards.dataset.zone = zone.id;
    return labelled(zone.label, cards);
  }

  row(zone) {
    const cards = [
      ...zone.cards.map((card) => this.card(card)),
      ...Array.from({ length: zone.unseen }, () => back()),
    ];
    const label = zone.unseen
      ? `${zone.label}, ${counted(zone.unseen, "card")} face down`
      : zone.label;
    return h(
      `div.row.${zone.kind}`,
      { ...group(label), "data-zone": zone.id },
      cards.map((card) => h("span.slot", {}, card)),
    );
  }

  pile({ top, covered, under, why_not: whyNot }) {
    // As a button of its own, a covered card takes the taps that would go to the card on top.
    const use = this.onMove ? refusing(whyNot) : { role: "img" };
    const beneath = under
      ? face(under, { "aria-label": `${spokenName(under)}, face down` })
      : covered && back({ ...use, "aria-label": "a card face down" });
    return h("div.pile", {}, top && this.card(top), beneath && h("span.beneath", {}, beneath));
  }

  trick({ leader, cards, winner }) {
    const played = cards.map((card, n) => {
      const player = (leader + n) % 2;
      const side = player === this.near ? "near" : "far";
      const outcome = winner === null ? "" : winner === player ? ".won" : ".lost";
      const label = `${this.scene.seats[player].name}: ${spokenName(card)}`;
      return h(`span.played.${side}${outcome}`, {}, face(card, { "aria-label": label }));
    });
    return h("div.trick", group("trick"), played);
  }

  card(card) {
    const [moves, whyNot] = [this.movesWith(card), this.onMove && this.scene.why_not[card.text]];
    if (moves.length) return face(card, { ...this.control(moves), title: moves[0].label });
    if (whyNot) return face(card, refusing(whyNot));
    return face(card, { "data-mark": this.marks[card.text] });
  }

  movesWith(card) {
    return this.onMove ? this.scene.moves.filter((move) => move.card === card.text) : [];
  }

  /** Return the attributes of whatever makes a move, or offers the choice of several. */
  control(moves) {
    const { stamp } = this.scene;
    const onclick = (event) => {
      if (event.detail > 1) return; // A double click's second half could land on the next card.
      if (moves.length === 1) return this.onMove(moves[0].text, stamp);
      this.drawButtons([...moves, ...this.scene.moves.filter((move) => !cardShown(move.card))]);
      restFocus();
    };
    return { onclick, "data-move": moves[0].text };
  }
}

/** Put the keyboard where Enter does nothing, so that a second press makes no second move. */
const restFocus = () => $("status").focus({ preventScroll: true });
const refusing = (reason) => ({ "aria-disabled": "true", onclick: () => notify(reason) });
const group = (label) => ({ role: "group", "aria-label": label });
const cardShown = (text) => text && $("table").querySelector(`button[data-card="${text}"]`);
const labelled = (label, cards) => h("figure", {}, h("figcaption", {}, capitalised(label)), cards);
const chips = (cards, ...more) =>
  h(
    "div.chips",
    {},
    cards.map((card) => face(card)),
    more,
  );

/** Say what has just happened, without what the table or the panel shows better. */
function caption({ kind, hand, text, result }) {
  return kind === "deal" ? `Hand ${hand} is dealt.` : text.replace(result?.text ?? "", "");
}

function plate(seat, hasPlayBegun) {
  const tally = (kind, count, noun) =>
    h(
      `p.tally.${kind}`,
      {},
      h("b", {}, count),
      " ",
      h("small", {}, count === 1 ? noun : `${noun}s`),
    );
  const roles = seat.roles.map((role) => [h("span.role", {}, role), " "]);
  const bid = seat.bids.length > 0 && !hasPlayBegun && h("span.bid", {}, seat.bids.at(-1));
  return h(
    "div.plate",
    {},
    h("h2", {}, h("bdi", {}, seat.name)),
    tally("tricks", seat.tricks, "trick"),
    tally("score", seat.score, "point"),
    h("p.roles", {}, roles),
    bid,
  );
}

function trumpBadge({ name, suit, colour }) {
  const symbol = h(`span.badge.${colour}`, { "aria-hidden": "true" }, pip(suit) || "–");
  return h("figure", {}, h("figcaption", {}, suit ? `Trump: ${name}` : capitalised(name)), symbol);
}

/** Let the arrow keys go round the player's choices. */
function moveFocus(event) {
  if (event.key === "Enter" && event.repeat) event.preventDefault(); // It would undo every move.
  const step = { ArrowLeft: -1, ArrowRight: 1 }[event.key];
  const choices = [...$("table").querySelectorAll("#moves button, button.face")];
  if (!step || event.altKey || !choices.length || event.target.closest(".sheet")) return;
  event.preventDefault();
  const index = choices.indexOf(event.target);
  const first = $("table").querySelector("[data-move]") ?? choices[0];
  (index < 0 ? first : choices.at((index + step) % choices.length)).focus();
}
