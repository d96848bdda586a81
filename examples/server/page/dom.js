// Making elements. Strings always become text, never markup, so a name can hold anything.

export const $ = (id) => document.getElementById(id);

/** Make an element, as in h("p.hint", {title: "…"}, "text"). Whatever is false or null is left out. */
export function h(selector, attributes = {}, ...children) {
  const [tag, ...classes] = selector.split(".");
  const element = document.createElement(tag);
  element.classList.add(...classes);
  for (const [name, value] of Object.entries(attributes)) {
    if (typeof value === "function") element[name] = value;
    else if (isGiven(value)) element.setAttribute(name, value === true ? "" : value);
  }
  return fill(element, children);
}

/** Replace an element's children. */
export function fill(element, ...children) {
  element.replaceChildren(...children.flat(Infinity).filter(isGiven));
  return element;
}

const isGiven = (value) => value !== false && value !== null && value !== undefined;

export const capitalised = (text) => text.charAt(0).toUpperCase() + text.slice(1);
export const counted = (count, noun) => `${count} ${noun}${count === 1 ? "" : "s"}`;

/** Show a message, or with none clear it. Whatever makes a message untrue clears it. */
export function notify(text = null) {
  fill($("notice"), text);
  $("guide").scrollTop = 0;
}
