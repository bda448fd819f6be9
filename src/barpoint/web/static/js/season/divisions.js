// A league's tables, with the places that go up and down.

import { byId, h, playerLink, redraw } from "../lib/dom.js";
import { tr } from "../lib/messages.js";
import { dotted } from "../lib/words.js";

const STATUSES = { open: tr("Not started"), running: null, finished: tr("Final table"), cancelled: null };

/** @param {Api["DivisionStanding"]} standing @param {boolean} finished */
function remark({ moves, tied, placed }, finished) {
  const words = finished
    ? { up: tr("promoted"), down: tr("relegated") }
    : { up: tr("promotion place"), down: tr("relegation place") };
  const text = dotted(moves && words[moves], tied && tr("tied at the line"), !placed && tr("withdrawn"));
  return text && h("small", {}, moves && h("span", { "aria-hidden": "true" }, moves === "up" ? "▲ " : "▼ "), text);
}

/** @param {Api["Division"]} division @param {number | undefined} me */
function divisionTable({ event, name, status, standings }, me) {
  const finished = status === "finished";
  /** @param {Api["DivisionStanding"]} standing */
  const row = (standing) =>
    h(
      "tr",
      { class: standing.player === me ? "me" : null, "data-moves": standing.moves },
      h("td", {}, status !== "open" && h("span", { class: "place" }, standing.rank)),
      h("th", { scope: "row" }, playerLink({ id: standing.player, name: standing.name }), remark(standing, finished)),
      h("td", {}, h("b", {}, standing.wins)),
      h("td", {}, standing.losses),
      !finished && h("td", {}, standing.to_play),
    );
  const heads = [
    h("span", { class: "sr-only" }, tr("Rank")),
    tr("Player"),
    tr("Won"),
    tr("Lost"),
    !finished && tr("To play"),
  ];
  const head = h(
    "tr",
    {},
    heads.map((each) => each && h("th", { scope: "col" }, each)),
  );
  return h(
    "section",
    { class: "stack" },
    h(
      "div",
      { class: "heading" },
      h("h2", {}, h("bdi", {}, name), " ", h("small", {}, STATUSES[status])),
      h(
        "a",
        { class: "button quiet", href: `/tournaments/${event}` },
        status === "open" ? tr("Entrants") : tr("Matches"),
      ),
    ),
    h("div", { class: "panel season-table" }, h("table", {}, h("thead", {}, head), h("tbody", {}, standings.map(row)))),
  );
}

/** @param {Api["SeasonView"]} view @param {number | undefined} me */
export function drawDivisions({ divisions }, me) {
  byId("divisions").hidden = !divisions.length;
  redraw(byId("divisions"), [divisions, me], () => divisions.map((division) => divisionTable(division, me)));
}
