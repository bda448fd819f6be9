// Saying who has borne off on a free board.

import { button, byId, redraw, set, swatch } from "../lib/dom.js";
import { tr } from "../lib/messages.js";
import { SIDE_NAMES } from "../lib/words.js";

const banner = byId("banner");
let standing = "";
let dismissed = false;

/** @param {Table} table */
export function winText(table) {
  const win = table.free?.win;
  if (!win) return null;
  const name = SIDE_NAMES[win.colour];
  return {
    normal: tr("{name} has borne off: a simple win!", { name }),
    gammon: tr("{name} has borne off: a gammon!", { name }),
    backgammon: tr("{name} has borne off: a backgammon!", { name }),
  }[win.kind];
}

export function dismissWin() {
  dismissed = banner.hidden = true;
}

/** @param {Table} table */
export function drawWin(table) {
  const [win, text] = [table.free?.win, winText(table)];
  const key = String([win?.colour, win?.kind]);
  if (key !== standing) dismissed = false;
  standing = key;
  redraw(set(banner, { hidden: !win || dismissed }), text, () =>
    win ? [swatch(win.colour), text, button("×", dismissWin, { class: "quiet", "aria-label": tr("Dismiss") })] : null,
  );
}
