// Undo on a free board. Each names the position that it takes back, so quick ones are sent one after another.

import { boot } from "../lib/api.js";

export class Undos {
  /** Asked for and not yet done. The first of them has been sent. */
  #wanted = 0;
  #send;

  /** @param {() => boolean} send sends one for the position on show, and returns whether it went */
  constructor(send) {
    this.#send = send;
  }

  ask() {
    if (this.#wanted || this.#send()) this.#wanted++;
  }

  /** Send the next, unless something else has happened, which it would take back unseen. @param {FreeEvent[]} events */
  heard(events) {
    const mine = events.length === 1 && events[0].type === "undone" && events[0].player === boot.me?.id;
    this.#wanted = mine && this.#wanted > 1 && this.#send() ? this.#wanted - 1 : 0;
  }

  forget() {
    this.#wanted = 0;
  }
}
