// A review's figures: the worst mistakes, each player's totals, the graph of a game, and the verdict on one move.

import { SEATS } from "../board/sides.js";
import { button, h, icon, named, set, swatch } from "../lib/dom.js";
import { tr, trc } from "../lib/messages.js";
import { decimal, signed } from "../lib/words.js";
import { cubeTable, playsTable, prText } from "../widgets/analysis/verdicts.js";
import { lineChart } from "../widgets/ui/chart.js";
import { markOf, mistakeIn, moveText } from "./moves.js";

const WORST_SHOWN = 3;

/** @type {[string, (player: PlayerReview) => string | number][]} */
const FIGURES = [
  [tr("Checker PR"), (player) => prText(player.checker_decisions ? player.checker_pr : null)],
  [tr("Cube PR"), (player) => prText(player.cube_decisions ? player.cube_pr : null)],
  [tr("Errors"), ({ errors }) => errors],
  [tr("Blunders"), ({ blunders }) => blunders],
];

/** @param {Entry} entry */
const lossOf = ({ checker, cube }) => (checker?.loss ?? 0) + (cube?.loss ?? 0);

/** @param {{index: number, entry: Entry, move: ReplayMove}[]} mistakes @param {(index: number) => void} go */
export function worstMistakes(mistakes, go) {
  if (!mistakes.length) return h("p", { class: "muted" }, tr("No errors and no blunders."));
  return [...mistakes]
    .sort((one, other) => lossOf(other.entry) - lossOf(one.entry))
    .slice(0, WORST_SHOWN)
    .map(({ index, entry, move }) => {
      const missedDouble = entry.action === "turn" && (entry.cube?.loss ?? 0) > (entry.checker?.loss ?? 0);
      return h(
        "button",
        { type: "button", "data-stop": index, onclick: () => go(index) },
        h("span", {}, swatch(entry.seat), signed(-lossOf(entry), 3), markOf(mistakeIn(entry))),
        h("span", {}, missedDouble ? tr("Missed double") : moveText(move)),
      );
    });
}

/** @param {string} reviewId @param {BySeat<PlayerReview>} players @param {BySeat<string>} names */
export function totals(reviewId, players, names) {
  const heads = SEATS.map((seat) => h("th", { scope: "col" }, swatch(seat), named(names[seat])));
  const rows = FIGURES.map(([name, figure]) =>
    h(
      "tr",
      {},
      h("th", { scope: "row" }, name),
      SEATS.map((seat) => h("td", {}, figure(players[seat]))),
    ),
  );
  const puzzles = SEATS.filter((seat) => players[seat].blunders).map((seat) =>
    h(
      "a",
      { class: "button quiet", href: `/mistakes?review=${reviewId}&seat=${seat}` },
      icon("puzzle"),
      h("span", {}, tr("Learn from {name}'s mistakes", { name: named(names[seat]) })),
    ),
  );
  return [
    h("table", { class: "verdicts totals" }, h("thead", {}, h("tr", {}, h("td"), heads)), h("tbody", {}, rows)),
    h("div", {}, puzzles),
    h(
      "p",
      { class: "muted" },
      tr(
        "PR is the equity lost per decision, times 500: lower is better. An error loses 0.02 or more, a blunder 0.08.",
      ),
    ),
  ];
}

/**
 * Make the graph of white's winning chances after each move.
 * @param {Entry[]} entries
 * @param {BySeat<string>} names
 * @param {(move: number) => void} go
 */
export function chancesGraph(entries, names, go) {
  const chart = lineChart(
    entries.map((entry) => entry.white_wins),
    {
      label: tr("{name}'s winning chances through the game", { name: names.white }),
      low: 0,
      high: 1,
      axis: SEATS.map((seat) => tr("{name} is winning", { name: named(names[seat]) })),
    },
  );
  entries.forEach((entry, index) => {
    const mistake = mistakeIn(entry);
    if (mistake) chart.mark(mistake, index);
  });
  chart.element.addEventListener("click", (event) => go(chart.indexAt(event)));
  return chart;
}

/** @type {Record<CubeChoice, string>} */
const CHOICES = {
  no_double: trc("cube decision", "no double"),
  double: trc("cube decision", "double"),
  take: trc("cube decision", "take"),
  pass: trc("cube decision", "pass"),
  beaver: trc("cube decision", "beaver"),
};

/** @param {NonNullable<Entry["cube"]>} cube */
function cubeMistake({ chosen, best, loss, verdict }) {
  const mistake = { chosen: CHOICES[chosen], best: CHOICES[best], loss: decimal(loss, 3) };
  if (verdict === "blunder") return tr("Cube blunder: {chosen} instead of {best} loses {loss}.", mistake);
  if (verdict === "error") return tr("Cube error: {chosen} instead of {best} loses {loss}.", mistake);
  return tr("Cube slip: {chosen} instead of {best} loses {loss}.", mistake);
}

/**
 * Show one of a turn's two decisions, with buttons to change between them. Both at once would not fit beside the board.
 * @param {HTMLElement} plays
 * @param {HTMLElement} cube
 * @param {boolean} cubeFirst
 */
function oneAtATime(plays, cube, cubeFirst) {
  const tables = [plays, cube];
  const buttons = [tr("Checker play"), tr("Cube action")].map((name, index) =>
    button(name, () => show(index), { class: "link" }),
  );
  /** @param {number} shown */
  function show(shown) {
    tables.forEach((table, index) => {
      table.hidden = index !== shown;
      set(buttons[index], { "aria-pressed": index === shown });
    });
  }
  show(Number(cubeFirst));
  return [h("div", { class: "row snug decisions" }, buttons), ...tables];
}

/** @param {Entry} entry @param {(play: RatedPlay) => void} pick */
export function verdictOn({ checker, cube, luck, action }, pick) {
  const cubeMatters = cube && (action !== "turn" || cube.counted || cube.loss > 0);
  const plays = checker && checker.plays.length > 0 && playsTable(checker.plays, pick);
  const doubling = cubeMatters && cubeTable(cube.decision);
  return [
    cubeMatters && cube.loss > 0 && h("p", { class: cube.verdict }, cubeMistake(cube)),
    ...(plays && doubling ? oneAtATime(plays, doubling, cube.loss > (checker?.loss ?? 0)) : [plays, doubling]),
    luck !== null && h("p", { class: "muted" }, tr("Luck of the roll: {luck}", { luck: signed(luck, 3) })),
  ];
}
