// A league's arranged matches: the reader's own, and for the director those that are overdue.

import { button, byId, h, redraw } from "../lib/dom.js";
import { tr, trc } from "../lib/messages.js";
import { drawArranged } from "../widgets/tournaments/arranged-list.js";
import { askResult } from "./directing/results.js";
import { askExtension } from "./director.js";
import { matchText } from "./result-words.js";
import { receive } from "./tournament.js";

const FEW = 5;

/** @param {import("./tournament.js").Tournament} tournament */
export function drawArrangedMatches(tournament) {
  const { view, may } = tournament;
  drawArranged(byId("to-arrange"), view.you.to_arrange, { few: FEW, changed: receive });
  const overdue = view.pairings
    .filter(({ id, overdue }) => overdue && may.rule.includes(id))
    .map((pairing) => ({ id: pairing.id, text: matchText(tournament, pairing) }));
  /** @param {{id: number, text: string}} match */
  const row = ({ id, text }) =>
    h(
      "li",
      {},
      h("div", {}, text),
      h(
        "div",
        { class: "row snug" },
        button(tr("Give more time"), () => askExtension(id)),
        button(trc("on a match", "Rule"), () => askResult(id)),
      ),
    );
  byId("overdue").hidden = !overdue.length;
  redraw(byId("overdue"), overdue, () => [
    h("h2", {}, tr("Not played by their date")),
    h("p", { class: "muted" }, tr("A week after its date both players lose a match, unless it is played or you act.")),
    h("ul", {}, overdue.map(row)),
    overdue.length > 1 && button(tr("Give every match more time"), () => askExtension(), { class: "quiet" }),
  ]);
}
