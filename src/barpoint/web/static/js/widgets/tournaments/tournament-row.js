// A tournament as a row of a `.listing`.

import { h } from "../../lib/dom.js";
import { tr } from "../../lib/messages.js";
import { dotted } from "../../lib/words.js";
import { playersText, progressText, termsLine } from "./tournament-words.js";

/** @param {Api["ListedTournament"]} tournament */
export function tournamentRow(tournament) {
  const { id, name, status, entered, entrant_count } = tournament;
  const label = { open: tr("View"), running: tr("Follow"), finished: tr("Results"), cancelled: tr("View") }[status];
  const href = `/tournaments/${id}`;
  return h(
    "li",
    { class: "tournament-row" },
    h(
      "div",
      {},
      h(
        "b",
        {},
        h("a", { href }, h("bdi", {}, name)),
        entered && [" ", h("span", { class: "chip good" }, tr("Entered"))],
      ),
      h("small", {}, dotted(progressText(tournament), playersText(entrant_count))),
      h("small", {}, termsLine(tournament)),
    ),
    h("span", { "aria-hidden": "true" }, label),
  );
}

/** Those with no set time come last. @param {Api["ListedTournament"]} a @param {Api["ListedTournament"]} b */
export const bySoonest = (a, b) => (a.starts_at ?? Number.MAX_VALUE) - (b.starts_at ?? Number.MAX_VALUE);
