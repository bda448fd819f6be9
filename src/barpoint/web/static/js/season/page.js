// A season's page: its table of points, or a league's divisions.

import { boot } from "../lib/api.js";
import { button, byId, h, redraw } from "../lib/dom.js";
import { SEPARATOR, tr } from "../lib/messages.js";
import { attempt } from "../lib/tell.js";
import { dateOf, dotted } from "../lib/words.js";
import { pointsFigure, seasonLink, sizeText } from "../widgets/seasons/season-words.js";
import { openSharing } from "../widgets/sharing/share.js";
import { onClick } from "../widgets/site/controls.js";
import { showArrangedMatches } from "../widgets/tournaments/arranged-matches.js";
import { playersText } from "../widgets/tournaments/tournament-words.js";
import { attachMenu } from "../widgets/ui/menu.js";
import { drawDivisions } from "./divisions.js";
import { askNextSeason, askStart, moderatorItems, newEvent } from "./manage.js";
import { drawPoints, showAllPlayers, showMorePlayers } from "./points-table.js";
import { rulesOf } from "./rules.js";
import { latest, refresh } from "./season.js";

const REFRESH_MS = 30_000;
const EVENT_LINKS = { open: tr("View"), running: tr("Follow"), finished: tr("Results"), cancelled: tr("View") };

/** @param {Api["SeasonView"]} view */
function drawHeading(view) {
  const { name, league, closed, events, previous, following } = view;
  document.title = dotted(name, boot.club.name);
  redraw(byId("title"), name, () => name);
  const facts = dotted(sizeText({ league, event_count: events.length }), closed && tr("This season is over"));
  redraw(byId("facts"), [facts, previous, following], () => [
    facts,
    ...(previous ? [SEPARATOR, ...tr("Before it: {season}", { season: seasonLink(previous) })] : []),
    ...(following ? [SEPARATOR, ...tr("After it: {season}", { season: seasonLink(following) })] : []),
  ]);
  byId("manage").hidden = !boot.me?.moderator;
}

/**
 * Return what the season waits for, if anything, with the moderator's way to do it.
 * @param {Api["SeasonView"]} view
 * @returns {[text: string, label?: string, action?: () => unknown] | null}
 */
function stepOf({ league, closed, events, standings, following }) {
  if (closed || (league && !events.length)) return null;
  if (!league) {
    if (!events.length) return [tr("This season has no events yet."), tr("New event"), newEvent];
    return standings.length ? null : [tr("The table appears once an event has finished.")];
  }
  if (events.some(({ status }) => status === "open"))
    return [tr("The league has not started yet."), tr("Start the league"), askStart];
  const over = !following && events.every(({ status }) => status === "finished");
  return over ? [tr("Every match has been played."), tr("Next season"), askNextSeason] : null;
}

/** @param {Api["SeasonView"]} view */
function drawStep(view) {
  const [text, label, action] = stepOf(view) ?? [];
  const may = boot.me?.moderator;
  byId("step").hidden = !text;
  redraw(byId("step"), [text, may], () => [
    h("p", {}, text),
    may && label && action && button(label, () => attempt(action), { class: "primary" }),
  ]);
}

/** Say where I stand, with a way to my row. @param {Api["SeasonView"]} view @param {number | undefined} me */
function drawOwn({ standings, divisions }, me) {
  const own = standings.find(({ player }) => player === me);
  const division = divisions.find((each) => each.standings.some(({ player }) => player === me));
  const parts = own
    ? [
        tr("Your rank: {rank} of {count}. Your points: {points}.", {
          rank: own.rank,
          count: standings.length,
          points: pointsFigure(own.points),
        }),
        button(tr("Show my row"), showMyRow, { class: "quiet" }),
      ]
    : division && [
        tr("You play in {division}.", { division: division.name }),
        h("a", { class: "button quiet", href: `/tournaments/${division.event}` }, tr("Your matches")),
      ];
  byId("own").hidden = !parts;
  redraw(byId("own"), [parts?.[0], division?.event], () => parts);
}

function showMyRow() {
  /** @type {HTMLInputElement} */ (byId("find")).value = "";
  draw();
  const link = document.querySelector(".season-table .me a");
  link?.scrollIntoView({ block: "center" });
  if (link instanceof HTMLElement) link.focus({ preventScroll: true });
}

/** @param {Api["SeasonEvent"]} event */
const eventRow = ({ id, name, status, date, entrant_count }) =>
  h(
    "li",
    { class: "tournament-row" },
    h(
      "div",
      {},
      h("b", {}, h("a", { href: `/tournaments/${id}` }, h("bdi", {}, name))),
      h("small", {}, dotted(dateOf(date), playersText(entrant_count))),
    ),
    h("span", { "aria-hidden": "true" }, EVENT_LINKS[status]),
  );

function draw() {
  const [view, me] = [latest(), boot.me?.id];
  drawHeading(view);
  drawStep(view);
  drawOwn(view, me);
  drawPoints(view, me);
  drawDivisions(view, me);
  byId("events-section").hidden = view.league || !view.events.length;
  redraw(byId("events"), view.events, () => view.events.map(eventRow).reverse());
  const rules = rulesOf(view);
  redraw(byId("rules"), rules, () => rules.map((rule) => h("li", {}, rule)));
}

for (const change of ["season", "me"]) document.addEventListener(change, draw);
byId("find").addEventListener("input", draw);
onClick("more-players", () => {
  showMorePlayers();
  draw();
});
onClick("share", () => openSharing(`/seasons/${latest().id}`, latest().name));
addEventListener("beforeprint", () => {
  showAllPlayers();
  draw();
});
attachMenu(byId("manage"), moderatorItems);
/** A refresh that fails leaves the table as it is, until the next one. */
const refreshIfSeen = () => document.hidden || refresh().catch(() => null);
setInterval(refreshIfSeen, REFRESH_MS);
document.addEventListener("visibilitychange", refreshIfSeen);
draw();
if (latest().league) showArrangedMatches(byId("to-arrange"), { only: latest().events.map(({ id }) => id) });
