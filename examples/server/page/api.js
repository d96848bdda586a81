// Talking to the server, and remembering this browser's seats.

import { $, capitalised, fill } from "./dom.js";

/** The server's answer to a request that it would not carry out. */
export class Refusal extends Error {}

/** Ask the server, or with a body tell it something, and return its JSON. */
export async function request(path, { body, token } = {}) {
  const response = await fetch(path, {
    method: body ? "POST" : "GET",
    body: JSON.stringify(body),
    headers: {
      "Content-Type": "application/json",
      ...(token && { Authorization: `Bearer ${token}` }),
    },
    cache: "no-store",
  }).catch(() => null);
  if (!response || response.status >= 500) throw new Error("The server did not answer. Try again.");
  const answer = await response.json();
  if (!response.ok) throw new Refusal(`${capitalised(answer.detail)}.`);
  return answer;
}

export const sleep = (milliseconds) => new Promise((wake) => setTimeout(wake, milliseconds));

/** One viewer's line to one game: a player's if it has a token, and otherwise a spectator's. */
export class Line {
  constructor(path, token = null, player = null) {
    Object.assign(this, { path, token, player });
  }

  /** Ask until the server answers, which it may not while it restarts. */
  async get(route) {
    for (;;) {
      try {
        const answer = await request(`${this.path}/${route}`, { token: this.token });
        fill($("offline"));
        return answer;
      } catch (error) {
        if (error instanceof Refusal) throw error;
        $("offline").textContent ||= "Reconnecting… Your game is saved.";
        await sleep(1000);
      }
    }
  }

  post(route, body = {}) {
    return request(`${this.path}/${route}`, { body, token: this.token });
  }
}

// A token stays in this browser's storage and is never in an address, so any link is safe to send.

export const keptSeats = () => JSON.parse(localStorage.getItem("seats") ?? "[]");

/** Add a seat, or what has changed about it. The latest comes first. */
export function keepSeat(seat) {
  const isIt = (kept) => kept.game === seat.game && kept.player === seat.player;
  const seats = keptSeats();
  const others = seats.filter((kept) => !isIt(kept));
  localStorage.setItem("seats", JSON.stringify([{ ...seats.find(isIt), ...seat }, ...others]));
}

export const addressOf = (seat) => `?game=${seat.game}&player=${seat.player}`;
