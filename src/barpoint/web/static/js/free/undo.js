// Undo on a free board. Each command names the position that it undoes, so quick presses are sent one after another.

import { boot } from "../lib/api.js";

export class Undos {
  /** How many undos are waiting. The first of them has been sent. */
  #wanted = 0;
  #send;

  /** @param {() => boolean} send sends one for the position on show, and returns whether it went */
  constructor(send) {
    this.#send = send;
  }

  ask() {
    if (this.#wanted || this.#send()) this.#wanted++;
  }

  /**
   * Send the next undo once mine is confirmed. If anything else has happened, drop the rest, which would undo that
   * unseen.
   * @param {FreeEvent[]} events
   */
  heard(events) {
    const mine = events.length === 1 && events[0].type === "undone" && events[0].player === boot.me?.id;
    this.#wanted = mine && this.#wanted > 1 && this.#send() ? this.#wanted - 1 : 0;
  }

  forget() {
    this.#wanted = 0;
  }
}
