// The buttons on the board itself: Double and Roll on my half, answers on my opponent's.

import { other } from "../board/sides.js";
import { armed, button, h, redraw } from "../lib/dom.js";
import { note } from "../lib/tell.js";

/** @type {Record<string, [label: string, type: string][]>} */
const ANSWERS = {
  take_or_pass: [
    ["Take", "take"],
    ["Pass", "pass"],
  ],
  accept_or_deny: [
    ["Accept", "accept"],
    ["Deny", "deny"],
  ],
};

/**
 * @param {import("../board/board.js").Board} board
 * @param {import("./seat.js").MySeat} seat
 * @param {Seat} you
 * @param {string | null} action
 */
export function drawBoardButtons(board, seat, you, action) {
  const rolling = action === "double_or_roll";
  redraw(
    board.slots[you],
    rolling,
    () =>
      rolling && [
        button("Double", () => seat.answer("double"), { "data-answer": "double" }),
        h(
          "button",
          { type: "button", class: "primary", "data-answer": "roll", onclick: () => seat.answer("roll") },
          "Roll",
          h("span", { class: "countdown", "aria-hidden": "true" }),
        ),
      ],
  );
  const countdown = board.slots[you].querySelector(".countdown");
  if (countdown) countdown.textContent = String(seat.countdown ?? "");

  const answers = ANSWERS[action ?? ""] ?? [];
  redraw(board.slots[other(you)], answers, () =>
    answers.map(([label, type], index) =>
      armed(button(label, () => seat.answer(type), { class: index ? null : "primary", "data-answer": type })),
    ),
  );
}

/** A key does what its button would. One stray key must not lose a game, so Pass needs two. @param {string} type */
export function pressAnswer(type) {
  const target = document.querySelector(`[data-answer="${type}"]`);
  if (!(target instanceof HTMLButtonElement) || target.disabled) return;
  if (type !== "pass" || target === document.activeElement) return target.click();
  target.focus();
  note("Press P again to pass.");
}
