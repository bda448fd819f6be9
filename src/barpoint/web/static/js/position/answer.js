// The engine's answer on the analysis page, which follows the position.

import { ensureMe, get, post } from "../lib/api.js";
import { button, byId, fill, set } from "../lib/dom.js";
import { isolated, tr } from "../lib/messages.js";
import { attempt } from "../lib/tell.js";
import { dotted, sentences, signed } from "../lib/words.js";
import { analysisView, cubeAdvice, playsTable } from "../widgets/analysis/verdicts.js";
import { choose } from "../widgets/ui/dialog.js";
import { current, goTo, keep, withPosition } from "./current.js";
import { Questions } from "./questions.js";
import { afterPlay, DOUBLED, isOver, looksHalfMade } from "./setup.js";

/** How long the engine waits for a further change. */
export const PAUSES_MS = { whole: 0, terms: 350, checkers: 900 };

/**
 * The play on the board, the visitor's own play, and whether the engine is asked. A change fires "answer" on the document.
 * @type {{play: RatedPlay | null, own: Step[] | null, wanted: boolean}}
 */
export const answer = { play: null, own: null, wanted: false };

/** @type {Questions<Analysis>} */
const questions = new Questions(
  (key) => ensureMe().then(() => post("/analysis", JSON.parse(key))),
  ({ answer: analysis, failure }) => {
    keep();
    if (analysis) return showAnalysis(analysis);
    show(failure?.message ?? "", button(tr("Try again"), ask));
  },
);

/** @param {string} summary @param {(Node | false)[]} content */
function show(summary, ...content) {
  byId("summary").textContent = summary;
  set(fill(byId("answer"), content), { "aria-busy": null });
}

const tell = () => document.dispatchEvent(new Event("answer"));

/** @param {RatedPlay | null} play */
function pick(play) {
  answer.play = play;
  for (const row of byId("answer").querySelectorAll("[data-rank]"))
    set(row, { "aria-current": row.getAttribute("data-rank") === String(play?.rank) || null });
  tell();
}

/** @param {Step[]} steps */
export const stepInto = (steps) => goTo(afterPlay(current.setup, steps));

async function rateAnother() {
  const { xgid, setup } = current;
  /** @type {Api["LegalPlays"]} */
  const { plays } = await get(`/plays?position=${encodeURIComponent(xgid)}&dice=${setup.roll}`);
  const choices = plays.map(({ notation, steps }) => ({ label: isolated(notation), value: steps }));
  const steps = await choose(tr("Rate another play"), null, choices);
  if (!steps || xgid !== current.xgid) return;
  answer.own = steps;
  ask();
}

/** @param {CubeDecision} cube */
function cubeSummary(cube) {
  if (current.setup.roll !== DOUBLED) return cubeAdvice(cube);
  const answers = { take: tr("Take."), pass: tr("Pass."), beaver: tr("Beaver.") };
  return sentences(answers[cube.answer], !cube.action.startsWith("double") && tr("It was better not to double."));
}

/** @param {Analysis} analysis */
function showAnalysis(analysis) {
  const { plays, cube, equity, no_choice } = analysis;
  if (plays.length) {
    const another = button(tr("Rate another play"), () => attempt(rateAnother), { class: "quiet" });
    const table = playsTable(plays, pick, ({ steps }) => stepInto(steps));
    show(dotted(isolated(plays[0].notation), signed(equity, 3)), table, plays.length >= 5 && another);
  } else {
    const pass = no_choice === "no_move" && button(tr("Pass the turn"), () => stepInto([]));
    const summary = cube ? cubeSummary(cube) : tr("Equity {equity}", { equity: signed(equity, 3) });
    show(summary, analysisView(analysis, pick), pass);
  }
  pick(plays.find(({ played }) => played) ?? plays[0] ?? null);
}

function ask(pauseMs = 0) {
  answer.wanted = true;
  byId("summary").textContent = tr("Thinking…");
  // The last answer keeps its room, unseen, so that nothing jumps.
  set(byId("answer"), { "aria-busy": true });
  tell();
  questions.ask(JSON.stringify({ id: current.xgid, steps: answer.own }), pauseMs);
}

function follow() {
  const { setup, change } = current;
  questions.withdraw();
  Object.assign(answer, { play: null, own: null, wanted: false });
  if (!location.search) show(tr("Set a position up, or paste one."), button(tr("Analyse it as it is"), ask));
  else if (isOver(setup.sides))
    show(change === "whole" ? tr("The game is over.") : tr("Put checkers of both sides on the board."));
  else if (change === "checkers" && looksHalfMade(setup.sides))
    show(tr("Waiting for the checkers in the trays."), button(tr("Analyse it as it is"), ask));
  else return ask(PAUSES_MS[change]);
  tell();
}

withPosition(follow);
