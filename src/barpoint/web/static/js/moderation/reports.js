// Players' reports, with the chat messages around them.

import { isDeleted } from "../lib/api.js";
import { button, byId, h, named, playerLink } from "../lib/dom.js";
import { SEPARATOR, tr } from "../lib/messages.js";
import { attempt, note } from "../lib/tell.js";
import { offerTakeDown } from "../widgets/people/report.js";
import { scrollLines } from "../widgets/ui/tabs.js";
import { ask } from "./ask.js";
import { pagedList } from "./list.js";
import { madeBy, timeOf } from "./log.js";
import { openMember } from "./members.js";

/** @typedef {Api["PlayerReport"]} Report */

/** @param {Report} report */
function talkOf({ talk, message }) {
  const lines = talk.map(({ id, name, text, at }) =>
    h(
      "p",
      { "aria-current": id === message ? "true" : null, title: timeOf(at) },
      h("b", {}, named(name)),
      " ",
      h("bdi", {}, text),
    ),
  );
  return (
    lines.length > 0 && h("div", { class: "talk", tabindex: 0, role: "group", "aria-label": tr("Messages") }, lines)
  );
}

/** @param {string} quoted the words of a shared collection */
function quoteOf(quoted) {
  const lines = quoted.split("\n").map((line) => h("p", { dir: "auto" }, line));
  return h("div", { class: "talk", tabindex: 0, role: "group", "aria-label": tr("Shared words") }, lines);
}

function tookDown() {
  document.dispatchEvent(new Event("acted"));
  note(tr("That link no longer works."));
}

/** @param {Report} report */
function row(report) {
  const { id, at, by, player, name, reason, table, link, quoted, closed } = report;
  const close = () => ask({ title: tr("Close this report"), label: tr("Close it"), path: `reports/${id}/close` });
  return h(
    "li",
    { class: "panel stack" },
    h(
      "header",
      {},
      h(
        "h2",
        {},
        named(player.name),
        " ",
        name && name !== player.name && h("small", {}, tr("reported as {name}", { name })),
      ),
      h(
        "small",
        {},
        tr("Reported by {name}", { name: playerLink(by) }),
        SEPARATOR + timeOf(at),
        table && [SEPARATOR, h("a", { href: `/t/${table}` }, tr("Open the table"))],
        link && [SEPARATOR, h("a", { href: `/shared/${link}` }, tr("Open the shared link"))],
      ),
    ),
    reason && h("p", {}, h("q", { dir: "auto" }, reason)),
    talkOf(report),
    quoted && quoteOf(quoted),
    closed && h("p", {}, tr("Closed: {reason}", { reason: closed.reason }), " ", madeBy(closed)),
    h(
      "div",
      { class: "row snug" },
      !isDeleted(player) && button(tr("Manage this member"), () => attempt(() => openMember(player.id))),
      link && !closed && button(tr("Take the link down"), () => offerTakeDown(link, tookDown)),
      !closed && button(tr("Close the report"), close, { class: "quiet" }),
    ),
  );
}

const closed = /** @type {HTMLInputElement} */ (document.querySelector("[name=closed]"));
const load = pagedList("reports", "reports", row, () => ({ closed: String(closed.checked) }));

export async function loadReports() {
  await load();
  if (!closed.checked) byId("reports-tab").toggleAttribute("data-waiting", byId("reports").children.length > 0);
  document.querySelectorAll(".talk").forEach(scrollLines);
}

closed.addEventListener("change", loadReports);
