// The row of buttons that answers my decision. It lies off the board, out of reach of a finger that is on a checker.

import { byId, redraw, set } from "../lib/dom.js";
import { note } from "../lib/tell.js";

const REPEAT_WITHIN_MS = 4000;
const buttons = [...byId("answers").querySelectorAll("button")].filter(({ dataset }) => dataset.answer);
/** The button whose key has been pressed once. @type {{button: HTMLElement, at: number} | null} */
let begun = null;

/** @param {(type: string) => unknown} answer */
export function wireAnswers(answer) {
  for (const button of buttons) button.addEventListener("click", () => answer(button.dataset.answer ?? ""));
}

/** @param {import("./core/view.js").View} view */
export function drawAnswers({ action, choices, countdown, mayReset, playComplete }) {
  for (const button of buttons) button.hidden = !choices.includes(button.dataset.answer ?? "");
  if (begun?.button.hidden) begun = null;
  set(byId("reset"), { hidden: choices.length > 0, disabled: !mayReset });
  const ok = set(byId("ok"), {
    hidden: choices.includes("roll") || choices.includes("dice"),
    disabled: action !== "move",
  });
  ok.classList.toggle("primary", playComplete);
  redraw(byId("countdown"), countdown, () => countdown);
}

/**
 * Return a shortcut that clicks one of the answer buttons.
 * @param {string} key
 * @param {string} type
 * @param {string} does
 * @param {string} [again] if given, the key must be pressed twice, and this is shown after the first press
 * @returns {import("../widgets/ui/keys.js").Shortcut}
 */
export function answerByKey(key, type, does, again) {
  const button = buttons.find(({ dataset }) => dataset.answer === type);
  function run() {
    if (!button || button.hidden) return;
    const repeated = begun?.button === button && performance.now() - begun.at < REPEAT_WITHIN_MS;
    if (repeated) note("");
    if (!again || repeated) return button.click();
    begun = { button, at: performance.now() };
    note(again);
  }
  return { keys: [key], does, run, final: true, possible: () => button?.hidden === false };
}
