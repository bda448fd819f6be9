// The dialog that lists the mistakes behind one of the figures.

import { boot, get } from "../lib/api.js";
import { button, h } from "../lib/dom.js";
import { tr } from "../lib/messages.js";
import { attempt } from "../lib/tell.js";
import { decimal, dotted } from "../lib/words.js";
import { MISTAKE_KINDS } from "../widgets/analysis/mistake-names.js";
import { openDialog } from "../widgets/ui/dialog.js";

/** @param {Api["Mistake"]} mistake */
function card({ review, game, move, xgid, kind, loss, played, best }) {
  const what = kind === "checker" ? tr("{played} instead of {best}", { played, best }) : MISTAKE_KINDS[kind];
  const position = new URLSearchParams({ id: xgid });
  return h(
    "a",
    { href: review ? `/reviews/${review}#${game + 1}.${move + 1}` : `/position?${position}` },
    h("img", { src: `/api/position.svg?${position}`, alt: "", loading: "lazy" }),
    dotted(decimal(-loss, 3), what),
  );
}

/** @param {number} player @param {string} title @param {Record<string, string>} filter */
export function showPositions(player, title, filter) {
  const cards = h("div", { class: "positions" });
  const more = button(tr("Show more"), () => attempt(load), { hidden: true });
  const type = filter.kind ?? filter.type;
  const wanted = new URLSearchParams({ ...(type && { type }), ...(filter.variant && { variant: filter.variant }) });
  // Drills are not kept by date, so a period leads to all of them.
  const drills = h(
    "a",
    { class: "button primary", href: `/drills${String(wanted) && `?${wanted}`}`, hidden: true },
    type ? tr("Drill these mistakes") : tr("Learn from my mistakes"),
  );
  const query = new URLSearchParams(filter);
  async function load() {
    more.hidden = true;
    /** @type {Api["Mistakes"]} */
    const { mistakes, next } = await get(`/players/${player}/mistakes?${query}`);
    cards.append(...mistakes.map(card));
    if (mistakes.length && player === boot.me?.id) drills.hidden = false;
    if (!cards.children.length) cards.append(tr("You made no mistake here."));
    query.set("before", String(next));
    more.hidden = !next;
  }
  openDialog(title, drills, cards, more).classList.add("of-positions");
  attempt(load);
}
