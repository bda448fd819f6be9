// The drills that are waiting. The next is fetched ahead, so that going on needs no request.

import { boot, get } from "../lib/api.js";

/** @typedef {Api["Drill"]} Drill */

const PAGE = 10;

/** A drill that has come back since its last answer is a new question. @param {Drill} drill */
const keyOf = ({ position, answers }) => `${position.xgid} ${answers}`;

export class Queue {
  /** @type {Api["DrillQueue"]} */
  latest = { drills: [], due: 0, new: 0, later: 0, next_in_ms: null };
  /** Those that have been set. One that was skipped waits until the others are done. @type {Set<string>} */
  #set = new Set();
  #requests = 0;

  /** @param {string} type empty for all */
  constructor(type) {
    this.type = type;
  }

  /** @param {Drill} drill */
  markSet(drill) {
    this.#set.add(keyOf(drill));
  }

  /** @param {number} skip @returns {Promise<Api["DrillQueue"]>} */
  async #fetch(skip) {
    return boot.me ? get(`/drills?skip=${skip}${this.type && `&type=${this.type}`}`) : this.latest;
  }

  async refresh() {
    const request = ++this.#requests;
    const reply = await this.#fetch(0);
    if (request === this.#requests) this.latest = reply;
    return reply;
  }

  /** @param {Api["DrillQueue"]} reply */
  #unset({ drills }) {
    return drills.find((drill) => !this.#set.has(keyOf(drill)));
  }

  /** @returns {Promise<Drill | undefined>} */
  async next() {
    const ready = this.#unset(this.latest);
    if (ready) return ready;
    const first = await this.refresh();
    let found = this.#unset(first);
    for (let skip = PAGE; !found && skip < first.due + first.new; skip += PAGE)
      found = this.#unset(await this.#fetch(skip));
    if (found) return found;
    for (const skipped of first.drills) this.#set.delete(keyOf(skipped));
    return first.drills[0];
  }
}
