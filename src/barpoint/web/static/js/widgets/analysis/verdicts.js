// The engine's opinions as tables and sentences.

import { button, h, icon } from "../../lib/dom.js";
import { figure, isolated, tr, trc } from "../../lib/messages.js";
import { commaList, decimal, dotted, percent, sentences, signed } from "../../lib/words.js";

/** @typedef {import("../../lib/dom.js").Child} Child */
/** @typedef {CubeDecision["answer"]} Answer */

export const HINTED = tr("This game had the engine's help, so it counts for no average.");
/** The cube limit that other programs assume. No game comes near it, so it is not mentioned. */
const USUAL_LIMIT = 1024;

export const CUBE_ACTIONS = {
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
  no_cube: tr("There is nothing to decide before the roll, since there is no cube to turn."),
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

/** @param {(Child | Child[])[]} names */
const heading = (names) => h("thead", {}, h("tr", {}, ...names.map((name) => h("th", { scope: "col" }, name))));

/** The plies that stand for a position solved to the end of the game. */
const EXACT = 99;

/** @param {number} plies */
const depthText = (plies) => (plies === EXACT ? tr("exact") : tr("{plies}-ply", { plies }));

/** The six chances' short names, and what each stands for. */
const CHANCE_NAMES = [
  [trc("short, over a column of chances", "Win"), tr("Wins")],
  [trc("short for gammon", "G"), tr("Wins a gammon")],
  [trc("short for backgammon", "BG"), tr("Wins a backgammon")],
  [trc("short, over a column of chances", "Lose"), tr("Loses")],
  [trc("short for gammon", "G"), tr("Loses a gammon")],
  [trc("short for backgammon", "BG"), tr("Loses a backgammon")],
];

/** Set figures side by side, or in two lines where there is little room. @param {string} kind @param {Child[]} figures */
export const group = (kind, figures) =>
  h("span", { class: `group ${kind}` }, ...figures.map((each) => [h("span", {}, each), " "]));

export const chancesHeading = () =>
  group(
    "six",
    CHANCE_NAMES.map(([short, title]) => h("abbr", { title }, short)),
  );

/** Show the six chances, in per cent. @param {Chances} chances */
export function sixChances({ win, win_gammon, win_backgammon, lose_gammon, lose_backgammon }) {
  const shares = [win, win_gammon, win_backgammon, 1 - win, lose_gammon, lose_backgammon];
  return group(
    "six",
    shares.map((share) => decimal(100 * share, 1)),
  );
}

/** Make a table of one side's six chances. @param {string} whose @param {Chances} chances */
export const chancesTable = (whose, chances) =>
  h(
    "div",
    { class: "plays" },
    h(
      "table",
      { class: "verdicts chances" },
      heading([tr("Chances, %"), chancesHeading()]),
      h("tbody", {}, h("tr", {}, h("th", { scope: "row" }, whose), h("td", {}, sixChances(chances)))),
    ),
  );

/**
 * @param {RatedPlay[]} plays
 * @param {(play: RatedPlay) => void} pick shows a play on the board
 * @param {(play: RatedPlay) => void} [enter] goes on to the position after a play
 */
export function playsTable(plays, pick, enter) {
  /** @param {RatedPlay} play */
  const enterButton = (play) =>
    h(
      "button",
      {
        type: "button",
        class: "link enter",
        "aria-label": tr("Step into {play}", { play: play.notation }),
        onclick: () => enter?.(play),
      },
      icon("chevron-right"),
    );
  const rows = plays.map((play) =>
    h(
      "tr",
      { class: play.played ? `played ${play.verdict}` : null, "data-rank": play.rank },
      h(
        "th",
        { scope: "row" },
        button(`${figure(play.rank)}. ${isolated(play.notation)}`, () => pick(play), { class: "link" }),
        play.played && [" ", h("small", {}, `${tr("played")} ${MARKS[play.verdict] ?? ""}`)],
        play.plies !== plays[0].plies && [" ", h("small", {}, depthText(play.plies))],
      ),
      h("td", {}, sixChances(play.chances)),
      h("td", {}, group("two", [signed(play.equity, 3), play.loss ? signed(-play.loss, 3) : ""])),
      enter && h("td", {}, enterButton(play)),
    ),
  );
  const names = [
    dotted(trc("a way to move", "Play"), depthText(plays[0].plies)),
    chancesHeading(),
    group("two", [tr("Equity"), trc("of equity", "Loss")]),
    ...(enter ? [h("span", { class: "sr-only" }, tr("Next move"))] : []),
  ];
  return h("div", { class: "plays" }, h("table", { class: "verdicts" }, heading(names), h("tbody", {}, rows)));
}

/**
 * Return the right cube action, counting a beaver. Under the Jacoby rule a double and its beaver can both be right.
 * @param {CubeDecision} decision
 */
export const actionOf = ({ action, answer }) =>
  action === "double_take" && answer === "beaver" ? "double_beaver" : action;

/** @type {Record<CubeChoice, (loss: string) => string>} */
const ERRORS = {
  no_double: (loss) => tr("no double {loss}", { loss }),
  double: (loss) => tr("double {loss}", { loss }),
  take: (loss) => tr("take {loss}", { loss }),
  pass: (loss) => tr("pass {loss}", { loss }),
  beaver: (loss) => tr("beaver {loss}", { loss }),
};

/**
 * Name the wrong choice that leads to an outcome, and what it gives away. The doubler is held to the best answer.
 * @param {CubeDecision} decision
 * @param {"no_double" | Answer} outcome
 */
function errorOf(decision, outcome) {
  const doubled = decision[`double_${decision.answer}`] ?? 0;
  /** @type {[CubeChoice, number]} */
  const [choice, loss] =
    outcome === "no_double"
      ? [outcome, doubled - decision.no_double]
      : outcome === decision.answer
        ? ["double", decision.no_double - doubled]
        : [outcome, (decision[`double_${outcome}`] ?? 0) - doubled];
  // Rounded first as the server rounds its losses, so that both show the same figure.
  return loss >= 0.0005 && ERRORS[choice](signed(-loss.toFixed(4), 3));
}

/** Make the sentence on the take point. A review of an earlier release has none. @param {CubeDecision} decision */
function takePointLine({ take_point, plain_take_point, chances }) {
  if (typeof take_point !== "number" || typeof plain_take_point !== "number") return null;
  const figures = { point: percent(take_point), plain: percent(plain_take_point), wins: percent(1 - chances.win) };
  return h(
    "p",
    { class: "take-point" },
    tr("Take point {point} ({plain} without gammons or redoubles); the taker wins {wins}.", figures),
  );
}

/** @param {CubeDecision} decision */
export function cubeTable(decision) {
  const best = decision.action === "too_good" ? "no_double" : actionOf(decision);
  const match = decision.match_chances;
  const rows = /** @type {const} */ (["no_double", "take", "pass", "beaver"]).map((outcome) => {
    const action = outcome === "no_double" ? outcome : /** @type {const} */ (`double_${outcome}`);
    const equity = decision[action] ?? null;
    return (
      equity !== null &&
      h(
        "tr",
        {},
        h("th", { scope: "row" }, CUBE_ACTIONS[action], action === best && h("small", {}, " ", tr("best"))),
        h("td", {}, signed(equity, 3)),
        match && action !== "double_beaver" && h("td", {}, decimal(match[action], 2, { style: "percent" })),
        h("td", {}, errorOf(decision, outcome)),
      )
    );
  });
  const names = [
    dotted(tr("Cube"), depthText(decision.plies)),
    tr("Equity"),
    ...(match ? [tr("Wins match")] : []),
    tr("Error"),
  ];
  return h(
    "div",
    { class: "cube-verdict" },
    h("table", { class: "verdicts" }, h("caption", {}, cubeAdvice(decision)), heading(names), h("tbody", {}, rows)),
    chancesTable(tr("Doubler"), decision.chances),
    takePointLine(decision),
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
  const words = sentences(
    NO_CHOICE[no_choice ?? "no_move"],
    tr("The equity of the side on roll is {equity}.", { equity: signed(equity, 3) }),
  );
  return h("div", { class: "cube-verdict" }, h("p", {}, words), chancesTable(tr("On roll"), chances));
}
