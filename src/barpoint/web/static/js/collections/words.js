// What a collection and its positions are called.

import { tr } from "../lib/messages.js";
import { commaList, SIDE_NAMES, VARIANT_NAMES } from "../lib/words.js";
import { awaitsTake } from "../widgets/analysis/analyse.js";
import { rulesText } from "../widgets/analysis/verdicts.js";

/** @param {{name: string}} collection */
export const nameOf = ({ name }) => name || tr("A position");

/** @param {Api["CollectionHeading"]} collection */
export function sharingText({ link, taken_down }) {
  if (taken_down) return tr("Link taken down by a moderator");
  return link ? tr("Shared by link") : tr("Private");
}

/** Say who must decide what. @param {Api["PositionView"]} position */
export function decisionText({ turn, dice, position_id: id }, sides = SIDE_NAMES) {
  const name = sides[turn];
  if (awaitsTake(id)) return tr("{name} doubles. Take or pass?", { name });
  return dice ? tr("{name} to play {dice}", { name, dice: dice.join("-") }) : tr("{name} on roll", { name });
}

/** @param {Api["PositionView"]} position */
export function scoreText(position, sides = SIDE_NAMES) {
  const { length, score, crawford } = position;
  const seats = /** @type {Seat[]} */ (length ? ["white", "orange"] : []);
  const points = seats.map((seat) => tr("{side} {points}", { side: sides[seat], points: score[seat] }));
  return commaList([VARIANT_NAMES[position.variant], rulesText(position), ...points, crawford && tr("Crawford")]);
}
