// Six buttons for entering real dice. A page that uses them needs the sheet "dice-pad".

import { dieIcon } from "../../board/dice.js";
import { h } from "../../lib/dom.js";
import { figure, tr } from "../../lib/messages.js";

export const FACES = [1, 2, 3, 4, 5, 6];

/** @param {(face: number) => unknown} enter */
export function dicePad(enter) {
  const buttons = FACES.map((face) =>
    h(
      "button",
      { type: "button", "aria-label": figure(face), onclick: () => enter(face) },
      dieIcon({ face, colour: "white" }),
    ),
  );
  return h("div", { class: "dice-pad", role: "group", "aria-label": tr("Enter the dice") }, buttons);
}
