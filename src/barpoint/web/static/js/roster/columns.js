// The fields with which a moderator corrects which sheet is read, and which column is which.

import { isolated, tr } from "../lib/messages.js";
import { commaList } from "../lib/words.js";
import { select } from "../widgets/ui/forms.js";

/** @typedef {Record<string, number | null>} Taken */

const ROLES = {
  name: tr("Whole name"),
  first_name: tr("First name"),
  last_name: tr("Last name"),
  rating: tr("Rating"),
  experience: tr("Experience"),
};
/** @type {Record<string, string[]>} */
const EXCLUDES = { name: ["first_name", "last_name"], first_name: ["name"], last_name: ["name"] };

/**
 * Return the columns after one is chosen. It gives up any other role, and a whole name replaces the parts of one.
 * @param {Taken} taken @param {string} role @param {number | null} column
 * @returns {Taken}
 */
function withColumn(taken, role, column) {
  const stays = Object.entries(taken).filter(
    ([other, index]) => column === null || (index !== column && !EXCLUDES[role]?.includes(other)),
  );
  return { ...Object.fromEntries(stays), [role]: column };
}

/** @param {Api["Column"]} column @returns {[number, string]} */
const optionOf = ({ index, letter, heading, samples }) => [
  index,
  `${letter}: ${isolated(heading || commaList(samples.slice(0, 2)))}`,
];

/**
 * @param {Api["Imported"]} preview
 * @param {Taken} taken
 * @param {(sheet: number, taken: Taken | null) => unknown} choose
 */
export function columnFields({ sheets, sheet, columns }, taken, choose) {
  /** @type {[string | number, string][]} */
  const options = [["", tr("None")], ...columns.map(optionOf)];
  const roles = Object.entries(ROLES).map(([role, label]) => {
    const onchange = (/** @type {any} */ { target: { value } }) =>
      choose(sheet, withColumn(taken, role, value === "" ? null : Number(value)));
    return select(label, { name: role, onchange }, options, taken[role] ?? "");
  });
  if (sheets.length < 2) return roles;
  const onchange = (/** @type {any} */ { target }) => choose(Number(target.value), null);
  return [select(tr("Sheet"), { name: "sheet", onchange }, [...sheets.entries()], sheet), ...roles];
}
