// How a past table ended for one of its players.

import { tr } from "../../lib/messages.js";

/** @param {Api["PastGame"]} game */
export function outcome({ won, length, kind }) {
  if (length) return won ? tr("Won a match to {length}", { length }) : tr("Lost a match to {length}", { length });
  if (won) return { normal: tr("Won a game"), gammon: tr("Won a gammon"), backgammon: tr("Won a backgammon") }[kind];
  return { normal: tr("Lost a game"), gammon: tr("Lost a gammon"), backgammon: tr("Lost a backgammon") }[kind];
}
