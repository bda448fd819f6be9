// The fields that give each round after the first a match length of its own.

import { button, h } from "../../lib/dom.js";
import { tr } from "../../lib/messages.js";
import { select } from "../ui/forms.js";

const MOST_ROUNDS = 32;
const LONGEST_MATCH = 25;

/** @type {[number, string][]} */
const LENGTHS = Array.from({ length: LONGEST_MATCH }, (_, index) => [
  index + 1,
  tr("Match to {length}", { length: index + 1 }),
]);

export class RoundLengths {
  #fields = h("div", { class: "halves" });
  #add = button(tr("Set a later round's length"), () => this.#addRound(), { class: "quiet add-round" });
  elements = [this.#fields, this.#add];

  /**
   * Add the next round's field.
   * @param {number | ""} length empty for the same as the round before
   * @param {string} [name]
   */
  #addRound(length = "", name) {
    const round = this.#fields.children.length + 2;
    const label = name ?? tr("From round {round}", { round });
    this.#fields.append(select(label, {}, [["", tr("The same")], ...LENGTHS], length));
    this.#add.hidden = round >= MOST_ROUNDS;
  }

  /**
   * @param {number[]} lengths from round 1, the last repeating
   * @param {string[]} names of all the rounds, once they are known
   */
  show(lengths, names = []) {
    for (let index = 1; index < (names.length || lengths.length); index++)
      this.#addRound(lengths[index] === lengths[index - 1] ? "" : lengths[index], names[index]);
    if (names.length) this.#add.hidden = true;
  }

  /** Return every round's length up to the last change, or nothing if all are as long as the first. @param {number} first */
  from(first) {
    const lengths = [first];
    for (const { value } of this.#fields.querySelectorAll("select"))
      lengths.push(Number(value) || lengths[lengths.length - 1]);
    const lastChange = lengths.findLastIndex((length, index) => length !== lengths[index - 1]);
    return lastChange ? lengths.slice(0, lastChange + 1) : [];
  }
}
