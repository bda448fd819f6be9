// Each die's ROLL button. It shows a picture of its die, because a phone has no room for it beside the die itself.

import { dieIcon } from "../board/dice.js";
import { byId, redraw, set } from "../lib/dom.js";
import { tr } from "../lib/messages.js";
import { startCooldown } from "./cooldown.js";

export class RollButtons {
  #buttons = [byId("roll-first"), byId("roll-second")];
  #linked = false;
  #send;

  /** @param {import("./outbox.js").Send} send */
  constructor(send) {
    this.#send = send;
    this.#buttons.forEach((button, die) => {
      button.addEventListener("click", () => this.throw(die));
      button.addEventListener("keydown", (event) => event.repeat && event.key === "Enter" && event.preventDefault());
    });
  }

  /** @param {number} die */
  throw(die) {
    const cooling = (this.#linked ? this.#buttons : [this.#buttons[die]]).map(startCooldown);
    if (!cooling.includes(true)) this.#send({ type: "throw", die });
  }

  /** @param {DieView[]} dice @param {boolean} linked @param {boolean} disabled */
  draw(dice, linked, disabled) {
    this.#linked = linked;
    this.#buttons.forEach((button, die) => {
      redraw(set(button, { disabled }), dice[die], () => [dieIcon(dice[die]), tr("ROLL")]);
    });
  }
}
