// Talking to the server, and remembering this browser's seats.

import { $, capitalised, fill, notify } from "./dom.js";

const PATIENCE = 8000; // Milliseconds to wait for an answer.
const LONGEST_WAIT = 20000; // For how much longer the server may hold a request for news.
const TAB = `${Math.random()}`;

/** The server's answer to a request that it would not carry out. */
export class Refusal extends Error {}

/** Ask the server, or with a body tell it something, and return its JSON. */
export async function request(path, { body, method, token, patience = PATIENCE, signal } = {}) {
  const timeout = new AbortController();
  const timer = setTimeout(() => timeout.abort(), patience);
  signal?.addEventListener("abort", () => timeout.abort(), { signal: timeout.signal });
  let response, answer;
  try {
    response = await fetch(path, {
      method: method ?? (body ? "POST" : "GET"),
      body: JSON.stringify(body),
      headers: {
        "Content-Type": "application/json",
        Prefer: "return=minimal",
        ...(token && { Authorization: `Bearer ${token}` }),
      },
      cache: "no-store",
      signal: timeout.signal,
    });
    answer = response.status === 204 ? null : await response.json();
  } catch {
    throw new Error(
      `The server did not answer${timeout.signal.aborted ? " in time" : ""}. Try again.`,
    );
  } finally {
    clearTimeout(timer);
  }
  if (response.status >= 500) throw new Error("The server failed. Try again.");
  if (!response.ok) throw new Refusal(`${capitalised(answer.detail)}.`);
  return answer;
}

export const sleep = (milliseconds) => new Promise((wake) => setTimeout(wake, milliseconds));

/** One viewer's line to one game: a player's if it has a token, and otherwise a spectator's. */
export class Line {
  constructor(path, token = null, player = null) {
    Object.assign(this, { path, token, player });
  }

  /** Ask or tell the server something, once. */
  send(route, options = {}) {
    return request(route ? `${this.path}/${route}` : this.path, { token: this.token, ...options });
  }

  /** Ask until the server answers, which it may not while it restarts. */
  async get(route) {
    for (;;) {
      try {
        const answer = await this.send(route);
        if ($("offline").textContent) notify(); // Any "Try again" was about the same break.
        fill($("offline"));
        return answer;
      } catch (error) {
        if (error instanceof Refusal) throw error;
        $("offline").textContent ||= "Reconnecting… Your game is saved.";
        await sleep(1000);
      }
    }
  }

  /** Return the news that follows earlier news, once there is some or a while has passed. */
  async newsAfter(stamp, version) {
    const route = `scenes?stamp=${stamp}`;
    const turned = new AbortController();
    document.onvisibilitychange = () => turned.abort();
    // A browser's tabs share six connections to a server. Of those hidden, one may hold one.
    if (!document.hidden) localStorage.setItem("last seen", TAB);
    else if (localStorage.getItem("last seen") !== TAB) {
      await Promise.race([
        sleep(LONGEST_WAIT),
        new Promise((wake) => (turned.signal.onabort = wake)),
      ]);
      return this.get(route);
    }
    const held = { patience: LONGEST_WAIT + PATIENCE, signal: turned.signal };
    return this.send(`${route}&wait=${version}`, held).catch(() => this.get(route));
  }
}

// A token stays in this browser's storage and is never in an address. Nor is a game's id, which
// gives a free seat, except in an invitation. So the address of a table is safe to send.

export const keptSeats = () => JSON.parse(localStorage.getItem("seats") ?? "[]");

/** Add a seat, or what has changed about it. The latest comes first. */
export function keepSeat(seat) {
  const seats = keptSeats();
  const before = seats.find(({ token }) => token === seat.token);
  const others = seats.filter((kept) => kept !== before);
  localStorage.setItem("seats", JSON.stringify([{ ...before, ...seat }, ...others]));
}

export function dropSeat(token) {
  localStorage.setItem("seats", JSON.stringify(keptSeats().filter((kept) => kept.token !== token)));
}

export const addressOf = (seat) => `?watch=${seat.watch}&player=${seat.player}`;
