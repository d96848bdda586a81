// Sliding cards from where they were to where they are.

import { $ } from "./dom.js";
import { pace } from "./room.js";

const isStill = matchMedia("(prefers-reduced-motion: reduce)");
const all = (selector) => [...$("table").querySelectorAll(selector)];
const places = (key) =>
  new Map(all(`[data-${key}]`).map((e) => [e.dataset[key], e.getBoundingClientRect()]));

/** Call `redraw`, and animate the change. A card that was hidden comes from its transfer's source. */
export function withMotion(entry, redraw) {
  const [cards, zones] = [places("card"), places("zone")];
  redraw();
  if (isStill.matches) return;
  if (entry?.kind === "deal") {
    const middle = $("middle").getBoundingClientRect();
    all(".seat .card").forEach((card, n) => slide(card, middle, { opacity: 0 }, n * 25));
    return;
  }
  for (const card of all("[data-card]")) {
    const text = card.dataset.card;
    const transfer = entry?.transfers.find(({ cards }) => cards.some((each) => each.text === text));
    const [before, source] = [cards.get(text), zones.get(transfer?.source)];
    if (before) slide(card, before, { scale: before.width / card.getBoundingClientRect().width });
    else if (source) slide(card, source, { opacity: 0 });
    else if (transfer) card.animate({ scale: ["0 1", "1 1"] }, 300 * pace());
  }
}

function slide(card, from, look, delay = 0) {
  const to = card.getBoundingClientRect();
  const x = (from.left + from.right - to.left - to.right) / 2;
  const y = (from.top + from.bottom - to.top - to.bottom) / 2;
  if (Math.hypot(x, y) < 1) return;
  const timing = {
    duration: 320 * pace(),
    delay: delay * pace(),
    easing: "ease-out",
    fill: "backwards",
  };
  card.animate([{ translate: `${x}px ${y}px`, offset: 0, ...look }], timing);
}
