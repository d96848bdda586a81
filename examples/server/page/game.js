// A game as it is played or watched: hearing the news, and showing it at a person's pace.

import { dropSeat, keepSeat, sleep } from "./api.js";
import { beatsOf, inert } from "./beats.js";
import { $, fill, h, notify } from "./dom.js";
import { hidePanel, linkToCopy, openRoom, pace, showPanel, speak, tell } from "./room.js";
import { Table } from "./table.js";

// In milliseconds, at the normal pace.
const BEFORE_A_MOVE = 700;
const ON_A_TRICK = 1100;
const ON_A_RESULT = 4000; // For a spectator. A player says when they have seen enough.
// A screen that has more steps than this to show skips to the present.
const MOST_BEHIND = { spectator: 4, player: 12 };

export class Game {
  /** `seat` is what this browser keeps of the player's seat. A spectator has none. */
  constructor(line, seat) {
    Object.assign(this, { line, seat, drawnAt: 0, unshown: [] });
    const onMove = seat && ((move, stamp) => this.move(move, stamp));
    this.table = new Table(seat?.player ?? 0, onMove);
    $("confirm-resign").onclick = () => this.send("resignation");
    $("undo").onclick = (event) => this.takeBack(event);
    $("hint").onclick = () => this.hint();
  }

  async play() {
    this.about = await this.line.get("scenes");
    openRoom(this.line, this.about.rules, `?watch=${this.about.watch}`);
    if (this.isUnjoined) this.showInvitation();
    while (this.isUnjoined) {
      await this.line.newsAfter(this.about.scenes[0].stamp, this.about.version);
      this.about = await this.line.get("scenes");
    }
    $("undo").hidden = $("hint").hidden = !this.isAgainstBot;
    await Promise.all([this.listen(this.about), this.present()]);
  }

  get isUnjoined() {
    return this.about.names.includes(null) && this.about.winner === null;
  }

  get isAgainstBot() {
    return Boolean(this.seat) && this.about.bot !== null;
  }

  /** Queue each step as it happens. Against a bot, even the last move may be taken back. */
  async listen(news) {
    for (let stamp; ; news = await this.line.newsAfter(stamp, news.version)) {
      if (news.afresh) Object.assign(this, { unshown: [], isAfresh: true });
      this.unshown.push(...news.scenes);
      stamp = news.scenes.at(-1)?.stamp ?? stamp;
      this.heard?.();
      if (this.mustSkip) this.wake?.();
      if (news.winner !== null && news.bot === null) return;
    }
  }

  /** Whether the steps in the queue should not be shown one by one. */
  get mustSkip() {
    const isResigned = this.unshown.at(-1)?.log.at(-1).kind === "resignation";
    const isBehind = this.unshown.length > MOST_BEHIND[this.seat ? "player" : "spectator"];
    return this.isAfresh || isResigned || isBehind;
  }

  async present() {
    for (;;) {
      while (!this.unshown.length) await new Promise((wake) => (this.heard = wake));
      if (this.mustSkip) this.skip();
      else await this.showStep(this.unshown.shift());
      const isOver = this.scene.winner !== null;
      $("open-resign").hidden = !this.seat || isOver;
      if (this.seat) keepSeat({ token: this.seat.token, isOver });
      if (isOver && !this.mustSkip) this.showWinner();
    }
  }

  skip() {
    const scenes = this.unshown.splice(0);
    const log = scenes.flatMap((scene) => scene.log);
    if (this.isAfresh) {
      Object.assign(this, { isAfresh: false, hasMoved: false, movedAt: null });
      fill($("story"));
    }
    hidePanel();
    this.record(log.slice(0, -1));
    this.scene = scenes.at(-1);
    this.show({ scene: this.scene, entry: log.at(-1) });
  }

  /** Show one step. Moves are offered only if nothing is known to have happened since. */
  async showStep(scene) {
    for (const beat of beatsOf(this.scene, scene)) {
      const { kind, player, trick, result } = beat.entry;
      if (kind === "move" && player !== this.seat?.player) {
        await this.linger(sleep(this.drawnAt + BEFORE_A_MOVE * pace() - performance.now()));
      }
      this.show(this.unshown.length ? { ...beat, scene: inert(beat.scene) } : beat);
      if (trick || result) await this.linger(sleep(ON_A_TRICK * pace()));
      if (result && scene.winner === null) await this.showResult(beat);
      if (trick && !result) {
        this.table.clearTrick();
        this.drawnAt = performance.now();
      }
    }
    this.scene = scene;
  }

  show({ scene, entry }) {
    this.table.draw(scene, entry);
    Object.assign(this, { drawnAt: performance.now(), lastEntry: entry });
    this.record([entry]);
    $("undo").ariaDisabled = !this.hasMoved;
    $("hint").ariaDisabled = !scene.moves.length;
    speak(scene.moves.length ? `${entry.text} ${scene.status} ${scene.help}` : entry.text);
    document.title = `${scene.moves.length ? "Your turn · " : ""}${this.about.rules.title} · Bowers`;
  }

  record(entries) {
    tell(entries);
    this.hasMoved ||= entries.some((e) => e.kind !== "deal" && e.player === this.seat?.player);
  }

  /** Wait for something, unless the player moves meanwhile or it is time to skip ahead. */
  async linger(pause) {
    if (this.mustSkip) return;
    await Promise.race([pause, new Promise((wake) => (this.wake = wake))]);
  }

  /** Send one move from each table, however often it is clicked, unless that fails. */
  async move(move, stamp) {
    if (this.movedAt === stamp) return;
    this.movedAt = stamp;
    this.wake?.(); // They have seen enough of the last trick.
    if (!(await this.send("moves", { move, stamp }))) this.movedAt = null;
  }

  /** Tell the server what the player has done, and return whether it agreed. */
  async send(route, body = {}) {
    const { stamp } = this.table.scene;
    notify();
    try {
      await this.line.send(route, { body });
      return true;
    } catch (error) {
      // If the table has changed meanwhile, it shows what came of this.
      if (this.table.scene.stamp === stamp) notify(error.message);
      return false;
    }
  }

  /** Take back one move for each press, whatever the bot has done since. */
  async takeBack({ detail }) {
    if (detail > 1 || !this.hasMoved || this.isTakingBack) return;
    this.isTakingBack = true;
    await this.send("undo");
    this.isTakingBack = false;
  }

  async hint() {
    const { stamp, moves } = this.table.scene;
    if (!moves.length) return;
    notify();
    fill($("advice"), "The expert is thinking…");
    const hint = await this.line.send("hint").catch((error) => error);
    if (this.table.scene.stamp !== stamp) return;
    fill($("advice"));
    if (hint instanceof Error) notify(hint.message);
    else if (hint.stamp === stamp) this.table.advise(hint);
  }

  showInvitation() {
    this.table.draw({ ...inert(this.about.scenes[0]), turn: null, status: "" });
    if (!this.seat) return showPanel("Waiting for the players");
    const cancel = async () => {
      await this.line.send("", { method: "DELETE" });
      dropSeat(this.seat.token);
      location.replace(".");
    };
    showPanel(
      "Invite a friend",
      h("p", {}, "The game begins when someone opens this link and takes the other seat."),
      linkToCopy("Link for your opponent", `?game=${this.seat.game}`),
      h(
        "button",
        { onclick: () => cancel().catch((error) => notify(error.message)) },
        "Cancel game",
      ),
    );
  }

  async showResult({ scene, entry }) {
    const seen = new Promise((done) => {
      showPanel(
        `Hand ${entry.hand}`,
        this.scoreLine(scene, entry.result),
        h("p", {}, entry.result.text),
        this.seat && h("button.primary", { onclick: done }, "Next hand"),
      );
      if (!this.seat) sleep(ON_A_RESULT * pace()).then(done);
    });
    await this.linger(seen);
    hidePanel();
  }

  showWinner() {
    const { winner, seats, status } = this.scene;
    const { result } = this.lastEntry;
    fill($("status"));
    showPanel(
      winner === this.seat?.player ? "You win!" : [h("bdi", {}, seats[winner].name), " wins"],
      this.scoreLine(this.scene, result),
      h("p", {}, result?.text ?? status),
      h(
        "p.buttons",
        {},
        h("a.button.primary", { href: `${location.search}&review` }, "Look back"),
        this.isAgainstBot && h("button", { onclick: $("undo").onclick }, "Take back"),
        h("a.button", { href: "." }, "New game"),
      ),
    );
  }

  scoreLine({ seats }, result) {
    const side = (player) => {
      const gain = result?.points[player] > 0 && h("ins", {}, `+${result.points[player]}`);
      return h(
        "p",
        {},
        h("bdi", {}, seats[player].name),
        " ",
        h("b", {}, seats[player].score, " ", gain),
      );
    };
    return h("div.scores", {}, side(this.table.near), side(1 - this.table.near));
  }
}
