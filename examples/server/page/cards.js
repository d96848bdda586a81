// One card: its face or its back.

import { h } from "./dom.js";

/** A phone draws these symbols as emoji unless told not to, and few fonts have the rarer ones. */
export const pip = (suit) => suit && (suit.codePointAt(0) > 0xffff ? "✪" : `${suit}\ufe0e`);

export const spokenName = (card) =>
  [card.name, card.title, card.trump && "trump"].filter(Boolean).join(", ");

/** Draw a card's face. With an `onclick` among the attributes, it is a button. */
export function face(card, attributes = {}) {
  return h(
    `${attributes.onclick ? "button" : "span"}.card.face.${card.colour}${card.trump ? ".trump" : ""}`,
    {
      role: !attributes.onclick && "img",
      "aria-label": spokenName(card),
      "data-card": card.text,
      ...attributes,
    },
    h("span.index", {}, h("b", {}, card.rank), h("span", {}, pip(card.suit))),
    h("span.pip", {}, pip(card.suit)),
    card.title && h("span.title", {}, card.title),
  );
}

export const back = (attributes = {}) =>
  h(`${attributes.onclick ? "button" : "span"}.card.back`, attributes);
