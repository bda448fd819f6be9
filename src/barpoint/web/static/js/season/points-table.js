// The table of points, with each event's share.

import { button, byId, h, inputById, playerLink, redraw } from "../lib/dom.js";
import { locale, tr } from "../lib/messages.js";
import { searchable } from "../lib/search.js";
import { dateOf, dotted, shownName } from "../lib/words.js";
import { pointsFigure } from "../widgets/seasons/season-words.js";
import { openDialog } from "../widgets/ui/dialog.js";
import { tableRow } from "../widgets/ui/paged.js";

/** @typedef {Api["SeasonStanding"]} Standing */

const ROWS_AT_ONCE = 100;
const FEW = 12;

let rowsShown = ROWS_AT_ONCE;

export function showMorePlayers() {
  rowsShown += ROWS_AT_ONCE;
}

export function showAllPlayers() {
  rowsShown = Number.POSITIVE_INFINITY;
  inputById("find").value = "";
}

/** @param {Api["EventShare"]} share */
const shareFigure = ({ points, counted }) =>
  counted
    ? pointsFigure(points)
    : [h("s", {}, pointsFigure(points)), h("span", { class: "sr-only" }, " ", tr("not counted"))];

/** @param {Api["SeasonEvent"]} event @param {import("../lib/dom.js").Child | import("../lib/dom.js").Child[]} text */
const eventLink = ({ id, name, date }, text) =>
  h("a", { href: `/tournaments/${id}`, title: dotted(name, dateOf(date)) }, text);

/** Open a player's events as a list, which a phone shows better than a row. @param {Api["SeasonView"]} view @param {Standing} standing */
export function showShares({ events }, { player, name, points, shares }) {
  const rows = shares.flatMap((share) => {
    const event = events.find(({ id }) => id === share.event);
    if (!event) return [];
    return tableRow([
      [eventLink(event, h("bdi", {}, event.name)), h("small", {}, dateOf(event.date))],
      shareFigure(share),
    ]);
  });
  const total = tableRow([h("b", {}, tr("Total")), h("b", {}, pointsFigure(points))]);
  const profile = h("a", { href: `/players/${player}` }, tr("Profile"));
  openDialog(shownName(name), h("table", { class: "figures-table" }, h("tbody", {}, total, rows.reverse())), profile);
}

/** @param {Api["SeasonEvent"]} event */
function eventHead(event) {
  const date = new Date(event.date);
  const [day, month] = [{ day: "numeric" }, { month: "short" }].map((part) =>
    date.toLocaleDateString(locale, /** @type {Intl.DateTimeFormatOptions} */ (part)),
  );
  return h("th", { scope: "col" }, eventLink(event, [day, h("br"), month]));
}

/** @param {Api["SeasonView"]} view @param {Standing[]} standings @param {number | undefined} me */
function table(view, standings, me) {
  const events = view.events.filter(({ status }) => status === "finished").reverse();
  /** @param {Standing} standing */
  const row = (standing) => {
    const { rank, player, name, points } = standing;
    const shares = new Map(standing.shares.map((share) => [share.event, shareFigure(share)]));
    const total = button(pointsFigure(points), () => showShares(view, standing), { "aria-haspopup": "dialog" });
    return h(
      "tr",
      { class: player === me ? "me" : null },
      h("td", {}, h("span", { class: "place", "data-rank": rank }, rank)),
      h("th", { scope: "row" }, playerLink({ id: player, name })),
      h("td", { class: "total" }, total),
      events.map(({ id }) => h("td", {}, shares.get(id))),
    );
  };
  const heads = [h("span", { class: "sr-only" }, tr("Rank")), tr("Player"), tr("Points")];
  const head = h(
    "tr",
    {},
    heads.map((name) => h("th", { scope: "col" }, name)),
    events.map(eventHead),
  );
  return h("table", {}, h("thead", {}, head), h("tbody", {}, standings.map(row)));
}

/** Draw the leaders, or those who match the search. My own row is always among the leaders'. @param {Api["SeasonView"]} view @param {number | undefined} me */
export function drawPoints(view, me) {
  const find = inputById("find");
  byId("points-section").hidden = !view.standings.length;
  find.hidden = view.standings.length <= FEW;
  const sought = find.hidden ? "" : searchable(find.value.trim());
  const found = view.standings.filter(({ name }) => !sought || searchable(shownName(name)).includes(sought));
  const shown = found.filter(({ player }, index) => index < rowsShown || player === me);
  byId("more-players").hidden = shown.length === found.length;
  redraw(byId("points"), [shown, view.events, me], () =>
    shown.length
      ? table(view, shown, me)
      : h("p", { class: "muted", role: "status" }, tr("Nobody of that name has points.")),
  );
}
