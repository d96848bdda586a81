// What surrounds the table: the top bar, its dialogs, the panel and the story.

import { $, counted, fill, h, notify } from "./dom.js";

/** How long to linger on each step, as a multiple of the usual time. */
export const pace = () => Number(localStorage.getItem("pace") ?? 1);

/** `shared` is the query of the link that others may be given. */
export function openRoom(line, rules, shared) {
  fill($("title"), rules.title);
  fill($("watch-link"), linkToCopy("Link for watching", shared));
  for (const name of ["share", "resign"]) $(`open-${name}`).onclick = () => $(name).showModal();
  offerRules($("open-rules"), () => line.send("rules"));
  $("guide").prepend($("notice")); // Beside the cards that it is about, and not over them.
  $("room").hidden = false;
}

/** Have a button open "How to play", with the sections that `ask` gets from the server. */
export function offerRules(button, ask) {
  const show = ({ sections }) => {
    fill(
      $("rules-text"),
      sections.map(([heading, text]) => [h("h3", {}, heading), h("p", {}, text)]),
    );
    $("pace").value = pace();
    $("pace").onchange = () => localStorage.setItem("pace", $("pace").value);
    notify();
    $("rules").showModal();
  };
  button.onclick = () => ask().then(show, (error) => notify(error.message));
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
  function copy() {
    field.select();
    // The newer navigator.clipboard is missing on plain HTTP, as on a home network.
    fill(button, document.execCommand("copy") ? "Copied" : "Copy it by hand");
  }
  return h("div.copy", {}, field, button);
}

/** Put a sheet over the near edge of the table, and the keyboard on its main button. */
export function showPanel(title, ...content) {
  notify();
  const heading = h("h2", { id: "panel-title" }, title);
  fill($("panel"), heading, $("notice"), content).hidden = false;
  $("panel").querySelector(".primary")?.focus({ preventScroll: true });
}

export function hidePanel() {
  const hadFocus = $("panel").contains(document.activeElement);
  $("guide").prepend($("notice"));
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
