// The kinds of mistake and the types of position, in words.

import { tr } from "../../lib/messages.js";

/** @type {Record<string, string>} */
const POSITION_TYPES = {
  purerace: tr("Race and bear-off"),
  racing: tr("Running for home"),
  attacking: tr("Attacking"),
  priming: tr("Priming"),
  anchoring: tr("Holding an anchor"),
  unknown: tr("From older reviews"),
};

/** Name the types of position in a variant. Where nothing is hit, there are no anchors. @param {string} variant */
export const positionTypes = (variant) =>
  ["plakoto", "fevga", "tavli", "long_nardy"].includes(variant)
    ? { ...POSITION_TYPES, racing: tr("Open play"), anchoring: tr("Held back") }
    : POSITION_TYPES;

/** @type {Record<string, string>} */
export const MISTAKE_KINDS = {
  checker: tr("Checker play"),
  missed_double: tr("Missed doubles"),
  wrong_double: tr("Wrong doubles"),
  wrong_take: tr("Wrong takes"),
  wrong_pass: tr("Wrong passes"),
  missed_beaver: tr("Missed beavers"),
  wrong_beaver: tr("Wrong beavers"),
};
