// What merging two records of one person will give.

import { h, named } from "../../lib/dom.js";
import { tr } from "../../lib/messages.js";
import { gameName } from "../../lib/words.js";

/** @param {Api["Merge"]} merge */
export function mergePreview({ gone, kept, merged }) {
  /** @param {string} label @param {(record: Api["MergedRecord"]) => string | number} figure */
  const row = (label, figure) =>
    h(
      "tr",
      {},
      h("th", { scope: "row" }, label),
      [gone, kept].map((record) => h("td", {}, figure(record))),
      h("td", {}, h("b", {}, figure(merged))),
    );
  const headings = [named(gone.name), named(kept.name), tr("Both")].map((text) => h("th", { scope: "col" }, text));
  return [
    h(
      "table",
      { class: "figures-table merge" },
      h("thead", {}, h("tr", {}, h("td"), headings)),
      h(
        "tbody",
        {},
        row(tr("Rating"), ({ rating }) => Math.round(rating)),
        /** @type {Api["PastGame"]["pool"][]} */ (Object.keys(merged.pools)).map((pool) =>
          row(gameName(pool), ({ pools }) => (pool in pools ? Math.round(pools[pool]) : "–")),
        ),
        row(tr("Experience"), ({ experience }) => experience),
        row(tr("Results"), ({ results }) => results),
        row(tr("Tournaments"), ({ events }) => events),
      ),
    ),
    h(
      "p",
      { class: "muted" },
      tr(
        "{kept} gets the results, trophies and season points of {gone}, and is found by both names. This cannot be undone.",
        {
          kept: named(kept.name),
          gone: named(gone.name),
        },
      ),
    ),
  ];
}
