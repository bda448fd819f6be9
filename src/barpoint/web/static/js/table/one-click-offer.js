// Suggesting one-click moves on the result card, once someone has played a few games without them.

import { button, h } from "../lib/dom.js";
import { tr } from "../lib/messages.js";
import { prefs, setPrefs } from "../lib/prefs.js";
import { recall, remember } from "../lib/storage.js";
import { note } from "../lib/tell.js";

const FIRST_OFFER = 3;
/** How many times it is suggested to someone who does not answer. */
const MOST_OFFERS = 3;

/** Return the suggestion for this table's result card, or null if it is not due. @param {Table} table */
export function oneClickOffer({ id }) {
  if (prefs.oneClick || prefs.oneClickOffered) return null;
  /** @type {string[]} */
  const played = [...new Set([...(recall("played") ?? []), id])].slice(0, FIRST_OFFER + MOST_OFFERS - 1);
  remember("played", played);
  if (played.indexOf(id) < FIRST_OFFER - 1) return null;
  /** @param {boolean} oneClick */
  const answer = (oneClick) => {
    setPrefs({ oneClick, oneClickOffered: true });
    for (const each of offer.querySelectorAll("button")) each.disabled = true;
    if (oneClick)
      note(tr("One click now moves a checker. A click on the dice swaps them, and one on a point makes it."));
  };
  const offer = h(
    "div",
    { id: "one-click-offer" },
    h("p", { class: "card-note" }, tr("Play faster: one click can move a checker.")),
    h(
      "div",
      { class: "row" },
      button(tr("Turn it on"), () => answer(true)),
      button(tr("No, thanks"), () => answer(false), { class: "quiet" }),
    ),
  );
  return offer;
}
