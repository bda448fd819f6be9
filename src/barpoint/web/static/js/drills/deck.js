// The deck that the page's address names: a collection, or the openings at a score. Without one, the drills are my own.

import { tr } from "../lib/messages.js";
import { OPENING_SCORES } from "../widgets/analysis/opening-scores.js";

/** @typedef {{kind: "collection" | "openings", query: string, name: string, href: string}} Deck */

/** @param {URLSearchParams} asked @returns {Deck | null} */
export function deckIn(asked) {
  const [collection, score, after] = ["collection", "openings", "after"].map((name) => asked.get(name));
  if (collection) {
    const id = encodeURIComponent(collection);
    return { kind: "collection", query: `collection=${id}`, name: tr("The collection"), href: `/collections/${id}` };
  }
  const name = Object.entries(OPENING_SCORES).find(([key]) => key === score)?.[1].name;
  if (!name) return null;
  const rest = after ? `&after=${encodeURIComponent(after)}` : "";
  return {
    kind: "openings",
    query: `openings=${score}${rest}`,
    name: tr("Openings: {score}", { score: name }),
    href: `/openings?score=${score}${rest}`,
  };
}
