// The list of my matches.

import { get, request } from "../lib/api.js";
import { byId, h, icon, inputById, named, redraw } from "../lib/dom.js";
import { tr } from "../lib/messages.js";
import { attempt } from "../lib/tell.js";
import { dateOf, decimal, dotted, pairText, VARIANT_NAMES } from "../lib/words.js";
import { choose, confirmed } from "../widgets/ui/dialog.js";

/** @type {Record<string, string>} */
const STATUSES = { queued: tr("queued"), running: tr("running"), failed: tr("failed"), unreviewed: tr("not reviewed") };

let [pages, asked] = [1, 0];

/** @param {Api["LibraryMatch"]} match */
async function offerActions({ id, table, players, features }) {
  const formats = features.includes("match_file") ? ["mat", "sgf"] : ["txt"];
  const action = await choose(pairText(...players), null, [
    ...formats.map((format) => ({ label: tr("Download as .{format}", { format }), value: format })),
    { label: tr("Delete"), value: "delete" },
  ]);
  if (action !== "delete") return action && location.assign(`/api/library/${id}/export?format=${action}`);
  const effect = table
    ? tr("It leaves your library and your insights. The table itself stays.")
    : tr("The match and its review are deleted for good.");
  if (!(await confirmed(tr("Delete this match?"), effect, tr("Delete")))) return;
  await request("DELETE", `/library/${id}`);
  document.dispatchEvent(new Event("library"));
}

/** @param {Api["LibraryMatch"]} match */
function row(match) {
  const { id, table, players, length, status, pr, variant } = match;
  const terms = length ? tr("Match to {length}", { length }) : tr("Money play");
  const link = h(
    "a",
    { href: table ? `/t/${table}/replay?review` : `/reviews/${id}` },
    h("b", {}, named(players[0]), " – ", named(players[1])),
    h("small", {}, dotted(dateOf(match.played_at), VARIANT_NAMES[variant], terms, STATUSES[status])),
  );
  const label = tr("Download or delete");
  const onclick = () => attempt(() => offerActions(match));
  return h(
    "li",
    {},
    link,
    pr !== null && h("span", { class: "chip good" }, tr("PR {pr}", { pr: decimal(pr, 1) })),
    h("button", { type: "button", class: "quiet", "aria-label": label, onclick }, icon("ellipsis")),
  );
}

export async function showMatches() {
  const turn = ++asked;
  const query = new URLSearchParams({ search: inputById("search").value, sort: inputById("sort").value });
  /** @type {Api["LibraryMatch"][]} */
  const matches = [];
  let next = null;
  for (let page = 0; page < pages && (next || !page); page++) {
    /** @type {Api["LibraryPage"]} */
    const reply = await get(`/library?${query}${next ? `&before=${next}` : ""}`);
    matches.push(...reply.matches);
    next = reply.next;
  }
  if (turn !== asked) return;
  const none = query.get("search") && !matches.length;
  redraw(byId("matches"), [matches, none], () =>
    none ? h("li", { class: "muted" }, tr("No match has that name.")) : matches.map(row),
  );
  byId("more").hidden = !next;
}

byId("tools").addEventListener("input", () => {
  pages = 1;
  attempt(showMatches);
});
byId("more").addEventListener("click", () => {
  pages++;
  attempt(showMatches);
});
