// A game as it is played or watched: asking for news, and showing it at a person's pace.

import { keepSeat, sleep } from "./api.js";
import { beatsOf, isOneStep } from "./beats.js";
import { $, fill, h, notify } from "./dom.js";
import { hidePanel, linkToCopy, openRoom, pace, showPanel, speak, tell } from "./room.js";
import { Table } from "./table.js";

// In milliseconds, at the normal pace.
const BEFORE_A_MOVE = 700;
const ON_A_TRICK = 1100;
const ON_A_RESULT = 4000; // For a spectator. A player says when they have seen enough.
const BETWEEN_ASKS = { waiting: 300, toMove: 1200 };

export class Game {
  /** `seat` is what this browser keeps of the player's seat. A spectator has none. */
  constructor(line, seat) {
    Object.assign(this, { line, seat, drawnAt: 0 });
    const onMove = seat && ((move, cursor) => this.move(move, cursor));
    this.table = new Table(seat?.player ?? 0, onMove);
    $("confirm-resign").onclick = () => this.send("resignation");
  }

  async play() {
    await this.begin();
    while (this.scene.winner === null) {
      await this.rest(this.scene.moves.length ? BETWEEN_ASKS.toMove : BETWEEN_ASKS.waiting);
      const { scenes } = await this.line.get(`scenes?since=${this.scene.cursor}`);
      for (const scene of scenes) await this.showStep(scene, scene === scenes.at(-1));
    }
    this.showWinner();
  }

  /** Show the game as it stands, once both seats are taken. */
  async begin() {
    let news = await this.line.get("scenes");
    openRoom(news);
    if (news.names.includes(null)) this.showInvitation(news);
    while (news.names.includes(null) && news.scenes[0].winner === null) {
      await sleep(BETWEEN_ASKS.waiting * 2);
      news = await this.line.get("scenes");
    }
    hidePanel();
    this.about = news;
    $("open-resign").hidden = !this.seat;
    this.jumpTo(news.scenes[0]);
  }

  jumpTo(scene) {
    tell(scene.log.slice(0, -1));
    this.show({ scene, entry: scene.log.at(-1) });
    this.remember(scene);
  }

  /** Show one step. Moves are offered only if nothing is known to have happened since. */
  async showStep(scene, isLatest) {
    if (!isOneStep(scene)) return this.jumpTo(scene);
    const offered = isLatest ? scene : { ...scene, moves: [], why_not: {} };
    for (const beat of beatsOf(this.scene, offered)) {
      const { kind, player, trick, result } = beat.entry;
      if (kind === "move" && player !== this.seat?.player) {
        await sleep(this.drawnAt + BEFORE_A_MOVE * pace() - performance.now());
      }
      this.show(beat);
      if (result) {
        await sleep(ON_A_TRICK * pace());
        if (scene.winner === null) await this.showResult(beat);
      } else if (trick) {
        await this.rest(ON_A_TRICK * pace());
        this.table.clearTrick();
        this.drawnAt = performance.now();
      }
    }
    this.remember(scene);
  }

  show({ scene, entry }) {
    this.table.draw(scene, entry);
    this.drawnAt = performance.now();
    this.lastEntry = entry;
    tell([entry]);
    speak(scene.moves.length ? `${entry.text} ${scene.status}` : entry.text);
    document.title = `${scene.moves.length ? "Your turn · " : ""}${this.about.rules.title} · Bowers`;
  }

  remember(scene) {
    this.scene = scene;
    if (!this.seat) return;
    const { player } = this.seat;
    const [mine, theirs] = [scene.seats[player], scene.seats[1 - player]];
    const state = scene.winner === null ? "Under way" : scene.winner === player ? "Won" : "Lost";
    keepSeat({
      ...this.seat,
      title: `${this.about.rules.title} against ${theirs.name}`,
      standing: `${state}, ${mine.score}–${theirs.score}`,
      isOver: scene.winner !== null,
    });
  }

  /** Wait, unless the player has acted on the table that is showing, or does so meanwhile. */
  async rest(milliseconds) {
    if (this.actedAt === this.table.scene.cursor) return;
    await Promise.race([sleep(milliseconds), new Promise((wake) => (this.wake = wake))]);
  }

  /** Send one move from each table, however often it is clicked, unless the server refuses it. */
  async move(move, cursor) {
    if (this.movedAt === cursor) return;
    this.movedAt = cursor;
    if (!(await this.send("moves", { move, cursor }))) this.movedAt = null;
  }

  /** Tell the server what the player has done, and return whether it agreed. */
  async send(route, body) {
    const { cursor } = this.table.scene;
    fill($("notice"));
    try {
      await this.line.post(route, body);
      this.actedAt = cursor;
      return true;
    } catch (error) {
      notify(error.message);
      return false;
    } finally {
      // The news of it may have come first, and then its pauses must not be cut short.
      if (this.table.scene.cursor === cursor) this.wake?.();
    }
  }

  showInvitation({ scenes: [scene], rules }) {
    this.table.draw({ ...scene, moves: [], why_not: {}, turn: null, status: "" });
    if (!this.seat) return showPanel("Waiting for the players");
    keepSeat({ ...this.seat, title: `${rules.title} with a friend`, standing: "Not yet joined" });
    showPanel(
      "Invite a friend",
      h("p", {}, "The game begins when someone opens this link and takes the other seat."),
      linkToCopy("Link for your opponent", `?game=${this.seat.game}`),
    );
  }

  async showResult({ scene, entry }) {
    await new Promise((done) => {
      const next = h("button.primary", { onclick: done }, "Next hand");
      showPanel(
        `Hand ${entry.hand}`,
        this.scoreLine(scene, entry.result),
        h("p", {}, entry.result.text),
        this.seat && next,
      );
      if (!this.seat) sleep(ON_A_RESULT * pace()).then(done);
      this.wake = done; // They may resign instead.
    });
    hidePanel();
  }

  showWinner() {
    const { winner, seats, status } = this.scene;
    const { result } = this.lastEntry;
    $("open-resign").hidden = true;
    fill($("status"));
    showPanel(
      winner === this.seat?.player ? "You win!" : [h("bdi", {}, seats[winner].name), " wins"],
      this.scoreLine(this.scene, result),
      h("p", {}, result?.text ?? status),
      h(
        "p.buttons",
        {},
        h("a.button.primary", { href: `${location.search}&review` }, "Look back"),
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
