// A list of the lobby. It is left out while empty, and shows its first few until asked for all.

import { byId, set } from "../lib/dom.js";
import { figure, tr } from "../lib/messages.js";

/** @template T */
export class LobbyList {
  /** @type {T[]} */
  #items = [];
  #total = 0;
  #whole = false;

  /** @param {string} id @param {number} few @param {(list: HTMLElement, items: T[]) => unknown} draw */
  constructor(id, few, draw) {
    this.id = id;
    this.few = few;
    this.draw = draw;
    byId(`${id}-all`).addEventListener("click", () => {
      this.#whole = !this.#whole;
      this.show(this.#items, this.#total);
    });
  }

  /** @param {T[]} items @param {number} [total] if there are more than the server lists */
  show(items, total = items.length) {
    [this.#items, this.#total] = [items, total];
    const { id, few } = this;
    byId(`${id}-section`).hidden = !items.length;
    byId(`${id}-count`).textContent = total > few ? figure(total) : "";
    const toggle = set(byId(`${id}-all`), { hidden: items.length <= few, "aria-expanded": this.#whole });
    toggle.textContent = this.#whole ? tr("Show fewer") : tr("Show more");
    this.draw(byId(id), this.#whole ? items : items.slice(0, few));
  }
}
