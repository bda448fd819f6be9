// Setting the turn, dice, cube, score and rules, and pasting an ID.

import { dieIcon } from "../board/dice.js";
import { SEATS } from "../board/sides.js";
import { get } from "../lib/api.js";
import { button, formById, h, inputById, redraw } from "../lib/dom.js";
import { figure, tr } from "../lib/messages.js";
import { attempt } from "../lib/tell.js";
import { analyse } from "../widgets/analysis/analyse.js";
import { openDialog } from "../widgets/ui/dialog.js";
import { explaining, onSubmit, resetForm } from "../widgets/ui/forms.js";
import { current, edit, goTo, withPosition } from "./current.js";
import { BEFORE_ROLL, changed, mayBeCrawford, rollOf, setupOf } from "./setup.js";

const FACES = [1, 2, 3, 4, 5, 6];
const form = formById("terms-form");
const pasteForm = formById("load-form");

/** @param {string} name */
const control = (name) => /** @type {HTMLInputElement} */ (form.querySelector(`[name=${name}]`));

/** Go to the position with this roll. @param {string} roll */
export const setRoll = (roll) =>
  current.change === "checkers" ? edit({ roll }) : goTo(changed(current.setup, { roll }));

export function pickRoll() {
  /** @param {string} roll */
  function pick(roll) {
    dialog.close();
    setRoll(roll);
  }
  /** @param {number[]} dice */
  const choice = (dice) =>
    h(
      "button",
      { type: "button", "aria-label": dice.join("-"), onclick: () => pick(rollOf(dice)) },
      dice.map((face) => dieIcon({ face, colour: current.setup.turn })),
    );
  const rolls = FACES.flatMap((high) => FACES.slice(0, high).map((low) => choice([high, low])));
  const none = button(tr("No dice: the cube decision"), () => pick(BEFORE_ROLL));
  const dialog = openDialog(tr("Dice"), h("div", { class: "rolls" }, rolls), none);
}

/** @param {string} text */
async function load(text) {
  /** @type {PositionReply} */
  const { xgid, position_id } = await get(`/position?id=${encodeURIComponent(text)}`);
  resetForm(pasteForm);
  if (xgid) goTo(setupOf(xgid));
  else analyse(position_id);
}

function draw() {
  const { setup } = current;
  const { length, score } = setup;
  for (const seat of SEATS) {
    const scores = length && length < 100 ? Array.from({ length }, (_, points) => points) : [score[seat]];
    redraw(control(seat), scores, () => scores.map((value) => h("option", { value }, value)));
    control(seat).disabled = !length;
  }
  if (!control("length").querySelector(`[value="${length}"]`))
    control("length").append(h("option", { value: length }, tr("To {length}", { length: figure(length) })));
  const { turn, roll, cube, owner } = setup;
  for (const [name, value] of Object.entries({ turn, roll, cube, owner, length, ...score }))
    control(name).value = String(value ?? "");
  const allowed = { crawford: mayBeCrawford(setup), jacoby: !length, beavers: !length };
  for (const name of /** @type {const} */ (["crawford", "jacoby", "beavers"]))
    Object.assign(control(name), { checked: setup[name], disabled: !allowed[name] });
}

form.addEventListener("change", ({ target }) => {
  const { name, value, checked, type } = /** @type {HTMLInputElement} */ (target);
  if (type === "checkbox") edit({ [name]: checked });
  else if (name === "white" || name === "orange") edit({ score: { ...current.setup.score, [name]: Number(value) } });
  else edit({ [name]: name === "cube" || name === "length" ? Number(value) : value || null });
  draw();
});
onSubmit(pasteForm, ({ id }) => load(id));
// The clipboard's own text is read, since a one-line field would join the lines of a board.
document.addEventListener("paste", (event) => {
  const text = event.clipboardData?.getData("text").trim();
  const field = event.target instanceof Element && event.target.closest("input, textarea, dialog");
  if (text && field === inputById("load-id")) explaining(pasteForm, () => load(text));
  else if (text && !field) attempt(() => load(text));
});
withPosition(draw);
