// The standings, which in a round robin hold the cross table; and the winners at the end.

import { byId, h, icon, redraw, set } from "../lib/dom.js";
import { SEPARATOR, tr, trc } from "../lib/messages.js";
import { dotted, scoreline, sentences, tokensText } from "../lib/words.js";
import { pointsFigure } from "../widgets/seasons/season-words.js";
import { hasBracket } from "../widgets/tournaments/tournament-words.js";
import { destination } from "./pairing.js";

/** @typedef {import("./tournament.js").Tournament} Tournament */
/** @typedef {Api["StandingView"]} Standing */

const MOST_NAMED = 4;

const TIE_BREAKS = {
  knockout: "",
  swiss: tr("The tie-break is the sum of the opponents' wins."),
  double_elimination: "",
  round_robin: tr("The tie-break is the wins among those who are tied. Each row shows that player's results."),
};

const EARLY_ENDS = {
  too_few_left: tr("Fewer than two players were left."),
  all_have_met: tr("Everyone who was left had played everyone else."),
  no_fresh_round: tr("Another round could not be paired without a repeated match."),
};

/** Say why a Swiss had fewer rounds than planned, if it had. @param {Api["TournamentView"]} view */
const earlyEndText = ({ ended_early, round, rounds }) =>
  ended_early
    ? sentences(tr("It ended after round {round} of {rounds}.", { round, rounds }), EARLY_ENDS[ended_early])
    : "";

/** One cell of the cross table. @param {Tournament} tournament @param {number} entrant @param {Api["PairingView"] | undefined} pairing */
function meeting(tournament, entrant, pairing) {
  if (!pairing) return h("td", { class: "meeting" });
  const { how, winner, score, white } = pairing;
  const points = score && (white === entrant ? [score.white, score.orange] : [score.orange, score.white]);
  const result = winner === entrant ? trc("a win, in one letter", "W") : trc("a loss, in one letter", "L");
  const content = [
    how ? result : !points && (SEPARATOR.includes("·") ? "·" : ""),
    points && h("small", {}, scoreline(...points)),
  ];
  const link = destination(tournament, pairing);
  return h(
    "td",
    { class: `meeting${winner === entrant ? " won" : ""}` },
    link ? h("a", { href: link.href, title: link.label }, content) : content,
  );
}

/** @param {Tournament} tournament */
function table(tournament) {
  const { view, entrants, me } = tournament;
  const crossed = view.format === "round_robin" ? view.standings.map(({ entrant }) => entrant) : [];
  const between = new Map(view.pairings.map((pairing) => [`${pairing.white} ${pairing.orange}`, pairing]));
  /** @type {[string, (standing: Standing) => import("../lib/dom.js").Child][]} */
  const figures = [
    [tr("Won"), ({ wins }) => h("b", {}, wins)],
    [tr("Lost"), ({ losses }) => losses],
  ];
  if (!hasBracket(view.format)) figures.push([tr("Tie-break"), ({ tie_break }) => tie_break]);
  if (view.standings.some(({ points }) => points !== null))
    figures.unshift([tr("Season points"), ({ points }) => h("b", {}, pointsFigure(points ?? 0))]);
  if (view.standings.some(({ prize }) => prize)) figures.push([tr("Prize"), ({ prize }) => prize || null]);

  /** @param {Standing} standing */
  const row = (standing) => {
    const { entrant, rank, placed } = standing;
    const medal = view.status === "finished" && placed ? rank : null;
    return h(
      "tr",
      { class: entrant === me ? "me" : null },
      h("td", {}, h("span", { class: "place", "data-rank": medal }, rank)),
      h(
        "th",
        { scope: "row" },
        tournament.link(entrant),
        !placed && h("small", {}, entrants[entrant].withdrawn ? tr("withdrawn") : tr("did not show up")),
      ),
      figures.map(([, value]) => h("td", {}, value(standing))),
      crossed.map((opponent) =>
        opponent === entrant
          ? h("td", { class: "meeting self" })
          : meeting(
              tournament,
              entrant,
              between.get(`${entrant} ${opponent}`) ?? between.get(`${opponent} ${entrant}`),
            ),
      ),
    );
  };
  const heads = [tr("Rank"), tr("Player"), ...figures.map(([name]) => name)];
  const head = h(
    "tr",
    {},
    heads.map((name) => h("th", { scope: "col" }, name)),
    crossed.map((entrant) => h("th", { scope: "col", class: "opponent" }, h("span", {}, tournament.name(entrant)))),
  );
  return h("table", {}, h("thead", {}, head), h("tbody", {}, view.standings.map(row)));
}

/** @param {Tournament} tournament */
export function drawStandings(tournament) {
  const { view, me } = tournament;
  const shown = !hasBracket(view.format) || view.status === "finished";
  byId("standings-section").hidden = !shown;
  if (!shown) return;
  byId("tie-break").textContent = TIE_BREAKS[view.format];
  set(byId("ended-early"), { hidden: !view.ended_early }).textContent = earlyEndText(view);
  const meetings = view.format === "round_robin" && view.pairings.map(({ how, winner, score }) => [how, winner, score]);
  redraw(byId("standings"), [view.standings, view.entrants, view.status, meetings, me], () => table(tournament));
}

/** @param {Tournament} tournament */
export function drawWinners(tournament) {
  const { view } = tournament;
  const placed = view.standings.filter((standing) => standing.placed && standing.rank <= 3);
  const best = placed.filter(({ rank }) => placed.filter((each) => each.rank <= rank).length <= MOST_NAMED);
  byId("podium").hidden = view.status !== "finished" || !best.length;
  const titles = [
    best[1]?.rank === 1 ? tr("Joint winner") : trc("of a tournament", "Winner"),
    tr("Second"),
    tr("Third"),
  ];
  /** @param {number} entrant @param {string} title @param {boolean} champion */
  const honour = (entrant, title, champion) =>
    h(
      "div",
      { class: champion ? "champion" : null },
      champion && icon("trophy"),
      h("b", {}, tournament.link(entrant)),
      h("small", {}, title),
    );
  if (view.status === "finished")
    redraw(byId("podium"), [best, view.entrants, view.consolation_winner], () => [
      ...best.map(({ entrant, rank, prize }) =>
        honour(entrant, dotted(titles[rank - 1], prize && tokensText(prize)), rank === 1),
      ),
      view.consolation_winner !== null && honour(view.consolation_winner, tr("Consolation winner"), false),
    ]);
}
