// What surrounds the table: the top bar, its dialogs, the panel and the story.

import { $, counted, fill, h } from "./dom.js";

/** How long to linger on each step, as a multiple of the usual time. */
export const pace = () => Number(localStorage.getItem("pace") ?? 1);

export function openRoom({ rules, watch }) {
  fill($("title"), rules.title);
  fill($("help-rules"), rulesList(rules));
  fill($("watch-link"), linkToCopy("Link for watching", `?watch=${watch}`));
  for (const name of ["help", "share", "resign"])
    $(`open-${name}`).onclick = () => $(name).showModal();
  $("pace").value = pace();
  $("pace").onchange = () => localStorage.setItem("pace", $("pace").value);
  $("status").after($("notice")); // Beside the cards that it is about.
  $("room").hidden = false;
}

export function rulesList(rules) {
  const all = [rules, ...rules.house_rules, ...rules.switches.filter((option) => option.on)];
  if (rules.target !== rules.usual_target) {
    all.push({
      title: `${counted(rules.target, "point")} to win`,
      about: `In place of ${rules.usual_target}.`,
    });
  }
  return all.map(({ title, about }) => [h("dt", {}, title), h("dd", {}, about)]);
}

export function linkToCopy(label, query) {
  const value = new URL(query, location).href;
  const field = h("input", {
    readonly: true,
    value,
    "aria-label": label,
    onfocus: () => field.select(),
  });
  const button = h("button.primary", { onclick: copy, "aria-live": "polite" }, "Copy");
  async function copy() {
    field.select();
    await navigator.clipboard.writeText(value);
    fill(button, "Copied");
  }
  return h("div.copy", {}, field, button);
}

/** Put a sheet over the near edge of the table, and the keyboard on its main button. */
export function showPanel(title, ...content) {
  fill($("panel"), h("h2", { id: "panel-title" }, title), content).hidden = false;
  $("panel").querySelector(".primary")?.focus({ preventScroll: true });
}

export function hidePanel() {
  const hadFocus = $("panel").contains(document.activeElement);
  fill($("panel")).hidden = true;
  if (hadFocus) $("status").focus({ preventScroll: true });
}

/** Add entries of the log to the story, in which the latest comes first. */
export function tell(entries) {
  for (const { kind, hand, text, result } of entries) {
    if (kind === "deal") $("story").prepend(h("section", {}, h("h3", {}, `Hand ${hand}`)));
    $("story")
      .querySelector("h3")
      .after(h(result ? "p.ending" : "p", {}, text));
  }
}

/** Have a screen reader say something, after whatever it has yet to say. */
export function speak(text) {
  $("spoken").append(h("p", {}, text));
  if ($("spoken").children.length > 10) $("spoken").firstChild.remove();
}
