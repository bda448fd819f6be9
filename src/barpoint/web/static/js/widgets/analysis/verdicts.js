// The engine's opinions as tables and sentences.

import { button, h } from "../../lib/dom.js";
import { figure, isolated, tr, trc } from "../../lib/messages.js";
import { commaList, decimal, KIND_NAMES, percent, sentences, signed } from "../../lib/words.js";

export const HINTED = tr("This game had the engine's help, so it counts for no average.");
/** The cube limit that other programs assume. No game comes near it, so it is not mentioned. */
const USUAL_LIMIT = 1024;

const CUBE_ACTIONS = {
  no_double: tr("No double"),
  double_take: tr("Double, take"),
  double_pass: tr("Double, pass"),
  double_beaver: tr("Double, beaver"),
  too_good: tr("Too good to double"),
};

/** @type {Record<string, string>} */
const IF_DOUBLED = { take: tr("Take if doubled."), pass: tr("Pass if doubled."), beaver: tr("Beaver if doubled.") };

/** The usual marks for mistakes, so that colour is not the only signal. @type {Record<string, string>} */
export const MARKS = { error: "?", blunder: "??" };

/** @type {Record<NonNullable<Analysis["no_choice"]>, string>} */
const NO_CHOICE = {
  no_move: tr("There is nothing to decide: this roll cannot be played."),
  no_cube: tr("There is nothing to decide: the match is to 1 point, or the cube limit is “No cube”."),
  crawford: tr("There is nothing to decide: nobody may double in the Crawford game."),
  opponents_cube: tr("There is nothing to decide: the other side owns the cube."),
  cube_limit: tr("There is nothing to decide: the cube has reached its limit."),
  dead_cube: tr(
    "There is nothing to decide: at this score the cube is already high enough for the side on roll to win the match.",
  ),
};

/** Each grade, and the PR that it stays under. @type {[number, string][]} */
const GRADES = [
  [2.5, tr("World champion")],
  [5, tr("World class")],
  [7.5, tr("Expert")],
  [12.5, tr("Advanced")],
  [17.5, tr("Intermediate")],
  [22.5, tr("Casual player")],
];

/** @param {number | null} pr @param {boolean} [hinted] whether the player had the engine's help */
export function grade(pr, hinted) {
  if (hinted) return tr("With hints");
  if (pr === null) return tr("No decisions");
  return GRADES.find(([under]) => pr < under)?.[1] ?? tr("Beginner");
}

/** Format a PR, or a dash for a player who made no decision. @param {number | null} pr */
export const prText = (pr) => (pr === null ? "–" : decimal(pr, 1));

/** @param {number} luck */
export const luckText = (luck) => signed(luck, 2);

/** @param {string[]} names @param {number} [equity] the column that gives way when there is little room */
const heading = (names, equity) =>
  h(
    "thead",
    {},
    h(
      "tr",
      {},
      names.map((name, index) => h("th", { scope: "col", class: index === equity ? "equity" : null }, name)),
    ),
  );

/** @param {RatedPlay[]} plays @param {(play: RatedPlay) => void} pick shows a play on the board */
export function playsTable(plays, pick) {
  const rows = plays.map((play) =>
    h(
      "tr",
      { class: play.played ? `played ${play.verdict}` : null },
      h(
        "th",
        { scope: "row" },
        button(`${figure(play.rank)}. ${isolated(play.notation)}`, () => pick(play), { class: "link" }),
        play.played && " ",
        play.played && h("small", {}, `${tr("played")} ${MARKS[play.verdict] ?? ""}`),
      ),
      h("td", {}, percent(play.chances.win)),
      h("td", {}, percent(play.chances.win_gammon)),
      h("td", {}, percent(play.chances.win_backgammon)),
      h("td", { class: "equity" }, signed(play.equity, 3)),
      h("td", {}, play.loss ? signed(-play.loss, 3) : ""),
    ),
  );
  const chances = [tr("Wins"), KIND_NAMES.gammon, KIND_NAMES.backgammon];
  const names = [trc("a way to move", "Play"), ...chances, tr("Equity"), trc("of equity", "Loss")];
  const table = h("table", { class: "verdicts" }, heading(names, names.length - 2), h("tbody", {}, rows));
  return h("div", { class: "plays" }, table);
}

/**
 * Return the right cube action, counting a beaver. Under the Jacoby rule a double and its beaver can both be right.
 * @param {CubeDecision} decision
 */
const actionOf = ({ action, answer }) => (action === "double_take" && answer === "beaver" ? "double_beaver" : action);

/** @param {CubeDecision} decision */
export function cubeTable(decision) {
  const best = decision.action === "too_good" ? "no_double" : actionOf(decision);
  const rows = /** @type {const} */ (["no_double", "double_take", "double_pass", "double_beaver"]).map((action) =>
    decision[action] === null
      ? null
      : h(
          "tr",
          {},
          h("th", { scope: "row" }, CUBE_ACTIONS[action], action === best && h("small", {}, " ", tr("best"))),
          h("td", {}, signed(decision[action] ?? 0, 3)),
        ),
  );
  const { win, win_gammon } = decision.chances;
  const caption = h(
    "caption",
    {},
    sentences(
      cubeAdvice(decision),
      tr("The doubler wins {wins}, {gammons} with a gammon.", { wins: percent(win), gammons: percent(win_gammon) }),
    ),
  );
  return h(
    "table",
    { class: "verdicts" },
    caption,
    heading([tr("Cube"), tr("Doubler's equity")]),
    h("tbody", {}, rows),
  );
}

/** @param {CubeDecision} decision */
export function cubeAdvice(decision) {
  const action = actionOf(decision);
  const advice = {
    no_double: tr("No double."),
    double_take: tr("Double, take."),
    double_pass: tr("Double, pass."),
    double_beaver: tr("Double, beaver."),
    too_good: tr("Too good to double."),
  };
  return sentences(advice[action], !action.startsWith("double") && IF_DOUBLED[decision.answer]);
}

/** Describe the rules that affect the engine's opinion and that the board does not show. @param {Rules} rules */
export function rulesText({ length, max_cube, jacoby, beavers, max_points }) {
  const limit =
    max_cube === 1 ? tr("no cube") : max_cube < USUAL_LIMIT && tr("cube limit {limit}", { limit: max_cube });
  return commaList([
    length ? tr("match to {length}", { length }) : tr("money play"),
    length !== 1 && limit,
    max_points &&
      tr("a game pays at most {times} times the wager", { times: decimal(max_points, max_points % 1 ? 1 : 0) }),
    max_cube > 1 && jacoby && tr("Jacoby"),
    max_cube > 1 && beavers && tr("beavers"),
  ]);
}

/** @param {Analysis} analysis @param {(play: RatedPlay) => void} pick */
export function analysisView({ plays, cube, chances, equity, no_choice }, pick) {
  if (plays.length) return playsTable(plays, pick);
  if (cube) return cubeTable(cube);
  return h(
    "p",
    {},
    sentences(
      NO_CHOICE[no_choice ?? "no_move"],
      tr("The side on roll wins {wins}; its equity is {equity}.", {
        wins: percent(chances.win),
        equity: signed(equity, 3),
      }),
    ),
  );
}
