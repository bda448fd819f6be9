// The drills that are waiting. The next is fetched ahead, so that going on needs no request.

import { boot, get } from "../lib/api.js";

/** @typedef {Api["Drill"]} Drill */

const PAGE = 10;

/** Return a key for a drill, which changes each time that it is answered. @param {Drill} drill */
const keyOf = ({ position, answers }) => `${position.position_id} ${answers}`;

export class Queue {
  /** @type {Api["DrillQueue"]} */
  latest = { drills: [], due: 0, new: 0, later: 0, next_in_ms: null, collection_name: null };
  /** The drills that have been shown. One that was skipped waits until the others are done. @type {Set<string>} */
  #shown = new Set();
  #requests = 0;

  /**
   * @param {string} type empty for all
   * @param {string} variant empty for all
   * @param {string} [deck] the query that names a deck
   */
  constructor(type, variant, deck) {
    this.type = type;
    this.query = deck ?? String(new URLSearchParams({ ...(type && { type }), ...(variant && { variant }) }));
  }

  /** @param {Drill} drill */
  markShown(drill) {
    this.#shown.add(keyOf(drill));
  }

  /** @param {number} skip @returns {Promise<Api["DrillQueue"]>} */
  async #fetch(skip) {
    return boot.me ? get(`/drills?skip=${skip}${this.query && `&${this.query}`}`) : this.latest;
  }

  async refresh() {
    const request = ++this.#requests;
    const reply = await this.#fetch(0);
    if (request === this.#requests) this.latest = reply;
    return reply;
  }

  /** @param {Api["DrillQueue"]} reply */
  #firstUnshown({ drills }) {
    return drills.find((drill) => !this.#shown.has(keyOf(drill)));
  }

  /** @returns {Promise<Drill | undefined>} */
  async next() {
    const ready = this.#firstUnshown(this.latest);
    if (ready) return ready;
    const first = await this.refresh();
    let found = this.#firstUnshown(first);
    for (let skip = PAGE; !found && skip < first.due + first.new; skip += PAGE)
      found = this.#firstUnshown(await this.#fetch(skip));
    if (found) return found;
    for (const skipped of first.drills) this.#shown.delete(keyOf(skipped));
    return first.drills[0];
  }
}
