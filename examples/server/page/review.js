// Looking back over a finished game, with every card showing and the expert's corrections.

import { sleep } from "./api.js";
import { beatsOf } from "./beats.js";
import { $, counted, fill, h } from "./dom.js";
import { openRoom, speak } from "./room.js";
import { Table } from "./table.js";

export class Review {
  constructor(line) {
    Object.assign(this, { line, table: new Table(line.player ?? 0), corrections: [] });
  }

  async open() {
    const news = await this.line.get("review");
    this.beats = news.scenes.flatMap((scene, n) => beatsOf(news.scenes[n - 1], scene));
    openRoom(this.line, news.rules, `?watch=${news.watch}&review`);
    this.openStepper();
    this.goTo(0);
    fill($("aside-title"), "The expert’s corrections");
    fill($("story"), h("p.thinking", {}, "The expert is going over the game…"));
    let found;
    while (!(found = (await this.line.get("corrections")).corrections)) await sleep(1000);
    this.corrections = found.map((correction) => this.placed(correction));
    this.listCorrections();
    this.goTo(this.step);
  }

  openStepper() {
    document.title = "Looking back · Bowers";
    $("table").classList.add("open");
    $("leave-review").hidden = $("stepper").hidden = false;
    $("step").max = this.beats.length - 1;
    $("step").oninput = () => this.goTo($("step").valueAsNumber);
    $("back").onclick = () => this.goTo(this.step - 1);
    $("forward").onclick = () => this.goTo(this.step + 1);
    $("next-correction").onclick = () =>
      this.goTo(
        (this.corrections.find(({ step }) => step > this.step) ?? this.corrections[0]).step,
      );
    document.onkeydown = ({ key, altKey, target }) => {
      const change = { ArrowLeft: -1, ArrowRight: 1 }[key];
      if (change && !altKey && !target.closest("input, dialog")) this.goTo(this.step + change);
    };
  }

  /** Find a correction's step, and its moves among those that the player had. */
  placed({ cursor, made, better, loss }) {
    const step = this.beats.findIndex(({ scene }) => scene.cursor === cursor);
    const { moves, seats, turn, hand } = this.beats[step].scene;
    const find = (text) => moves.find((move) => move.text === text) ?? { label: text };
    return { step, hand, loss, who: seats[turn].name, made: find(made), better: find(better) };
  }

  listCorrections() {
    const item = (correction) =>
      h(
        "button.correction",
        { onclick: () => this.goTo(correction.step), "data-step": correction.step },
        h("small", {}, `Hand ${correction.hand} · `, h("bdi", {}, correction.who), " "),
        advice(correction),
      );
    const count = this.corrections.length;
    const summary = count
      ? `The expert has ${counted(count, "correction")}.`
      : "The expert found no clear mistake.";
    fill($("story"), h("p", {}, summary), this.corrections.map(item));
    speak(summary);
    fill($("next-correction"), count ? "Next correction" : "No corrections").disabled = count === 0;
  }

  goTo(step) {
    if (!this.beats[step]) return;
    const { scene, entry } = this.beats[step];
    const correction = this.corrections.find((each) => each.step === step);
    const marks = correction && {
      [correction.made.card]: "chosen",
      [correction.better.card]: "better",
    };
    this.step = $("step").value = step;
    $("step").ariaValueText = `Hand ${scene.hand}, step ${step + 1} of ${this.beats.length}`;
    this.table.draw({ ...scene, help: "" }, entry, marks);
    fill($("status"), correction ? advice(correction) : entry.result?.text);
    for (const item of $("story").children) item.ariaCurrent = item.dataset.step === `${step}`;
    speak(`${$("caption").textContent} ${$("status").textContent}`);
    $("table").scrollIntoView({ block: "nearest" });
  }
}

function advice({ made, better, loss }) {
  return h(
    "span.advice",
    {},
    h("span.chosen", {}, `Chosen: ${made.label}. `),
    h("span.better", {}, `Better: ${better.label}. `),
    h("small", {}, `Chance of winning: −${Math.max(1, Math.round(loss * 100))}%`),
  );
}
