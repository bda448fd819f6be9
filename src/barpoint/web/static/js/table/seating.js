// Leaving a table before its game.

import { button } from "../lib/dom.js";
import { attempt } from "../lib/tell.js";
import { answerDeal } from "../widgets/tables/confirming.js";

/** @param {Table} table @param {string} label */
export function leaveButton(table, label) {
  const leave = () => answerDeal(table, { type: "leave" }).then(() => location.assign("/"));
  return button(label, () => attempt(leave), { class: "quiet", "data-costly": true });
}
