// A season in words, and as a row of a list.

import { h } from "../../lib/dom.js";
import { tr, trn } from "../../lib/messages.js";
import { decimal, dotted } from "../../lib/words.js";

/** Format points with as many decimals as they need, up to two. @param {number} points */
export const pointsFigure = (points) => decimal(points, 2, { minimumFractionDigits: 0 });

/** @param {{league: boolean, event_count: number}} season */
export const sizeText = ({ league, event_count: count }) =>
  league
    ? dotted(tr("League"), trn("{count} division", "{count} divisions", count))
    : dotted(tr("Points race"), trn("{count} event", "{count} events", count));

/** @param {Api["NamedSeason"]} season */
export const seasonLink = ({ id, name }) => h("a", { href: `/seasons/${id}` }, h("bdi", {}, name));

/** @param {Api["ListedSeason"]} season */
export const seasonRow = (season) =>
  h(
    "li",
    { class: "tournament-row" },
    h("div", {}, h("b", {}, seasonLink(season)), h("small", {}, sizeText(season))),
    h("span", { "aria-hidden": "true" }, tr("Standings")),
  );
