// A tournament's page, kept up to date by its socket.

import { boot, refreshMe } from "../lib/api.js";
import { byId, playerLink, redraw } from "../lib/dom.js";
import { Live } from "../lib/live.js";
import { SEPARATOR, tr } from "../lib/messages.js";
import { attempt } from "../lib/tell.js";
import { commaList, decimal, dotted, tokensText } from "../lib/words.js";
import { workbookAddress } from "../lib/workbook-address.js";
import { seasonLink } from "../widgets/seasons/season-words.js";
import { onClick } from "../widgets/site/controls.js";
import { playersText, progressText, termsLine, timeText } from "../widgets/tournaments/tournament-words.js";
import { attachMenu } from "../widgets/ui/menu.js";
import { drawNews } from "./announcements.js";
import { drawArrangedMatches } from "./arranged.js";
import { drawBrackets } from "./bracket.js";
import { drawTicks } from "./directing/tick-list.js";
import { drawUndo } from "./directing/undo.js";
import { askStart, directorItems } from "./director.js";
import { showInvitation } from "./invitation.js";
import { askToWithdraw, drawNext } from "./next-step.js";
import { drawPick } from "./pick-name.js";
import { fitProjector } from "./projector.js";
import { drawRegistration } from "./registration.js";
import { drawReports } from "./reports.js";
import { drawRounds } from "./rounds.js";
import { drawStandings, drawWinners } from "./standings.js";
import { latest, path, receive } from "./tournament.js";

/** Name the winner of the final while the consolation is still being played. @param {Api["TournamentView"]} view */
function championText({ status, format, pairings }) {
  const { rounds, entrants } = latest();
  const winner = pairings.find(({ bracket, round }) => bracket === "main" && round === rounds.main)?.winner;
  if (status !== "running" || format !== "knockout" || !winner) return null;
  return tr("{name} won the final", { name: entrants[winner].name });
}

/** A bracket with room for latecomers can have only byes in its first round, and "Round 2" would mislead. @param {Api["TournamentView"]} view */
function stageText(view) {
  const unplayed = view.pairings.every(({ how, orange }) => !how || orange === null);
  return view.status === "running" && view.round_in_play.round > 1 && unplayed
    ? tr("Just started")
    : progressText(view);
}

/** @param {Api["TournamentView"]} view */
function drawHeading(view) {
  const { terms, pot, director, season } = view;
  redraw(byId("title"), view.name, () => view.name);
  const progress = dotted(championText(view), stageText(view), playersText(view.entrant_count));
  redraw(byId("progress"), [progress, season], () => (season ? [progress, SEPARATOR, seasonLink(season)] : progress));
  const shares = commaList(terms.prizes.map((share) => decimal(share / 100, 0, { style: "percent" })));
  const prizes =
    terms.fee > 0 && !view.cancelled && tr("pot {tokens}, paid {shares}", { tokens: tokensText(pot), shares });
  const facts = dotted(termsLine(view), prizes);
  redraw(byId("terms"), [facts, director], () => [
    facts + SEPARATOR,
    ...tr("directed by {name}", { name: playerLink(director) }),
  ]);
  const until = view.status === "finished" && view.corrections_until;
  byId("rated-note").hidden = !until || until < Date.now();
  byId("rated-note").textContent = until
    ? tr("Its matches have been rated. A result can be corrected until {time}.", { time: timeText(until) })
    : "";
  byId("manage").hidden = !directorItems().some(Boolean);
}

function draw() {
  const tournament = latest();
  const { view } = tournament;
  Object.assign(byId("tournament").dataset, { status: view.status, format: view.format, seq: view.seq });
  drawHeading(view);
  drawWinners(tournament);
  const awaited = drawNext(tournament);
  document.title = dotted(awaited && `● ${tr("Your match is ready")}`, view.name, boot.club.name);
  drawArrangedMatches(tournament);
  drawPick(tournament);
  drawReports(tournament);
  drawUndo(tournament);
  drawNews(tournament);
  drawRegistration(tournament);
  drawTicks(tournament);
  byId("play").hidden = !view.pairings.length;
  drawRounds(tournament);
  drawBrackets(tournament);
  drawStandings(tournament);
  fitProjector();
}

/** It changes when my tokens do: as I enter or leave, and at the end. */
function stake() {
  const { view, me } = latest();
  return (
    view.terms.fee > 0 &&
    me !== null &&
    String([view.ended_at, view.standings.map(({ prize }) => prize).filter(Boolean)])
  );
}

let staked = stake();
document.addEventListener("tournament", () => {
  if (staked !== stake()) attempt(refreshMe);
  staked = stake();
  draw();
});
document.addEventListener("me", draw);
new Live(`${path}/live`, { tournament: (frame) => receive(frame.tournament) });

onClick("tick-start", () => attempt(askStart));
onClick("share", showInvitation);
attachMenu(byId("manage"), directorItems);
attachMenu(byId("more"), () => {
  const { view, me, may } = latest();
  return [
    [tr("Print"), () => print()],
    view.pairings.length > 0 && [tr("Download the standings"), () => location.assign(workbookAddress(path))],
    boot.me?.guest === false && [tr("Run again"), () => location.assign(`/tournaments?again=${view.id}`)],
    me !== null && may.withdraw.includes(me) && [tr("Withdraw from the tournament"), askToWithdraw],
  ];
});
draw();
