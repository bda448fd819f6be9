// Hints and the tutor, which exist only against the computer.

import { boot, post } from "../lib/api.js";
import { choose } from "../lib/dialog.js";
import { byId, fill } from "../lib/dom.js";
import { note } from "../lib/tell.js";
import { analysisView, BLUNDER, cubeAdvice, cubeLoss } from "../review/verdicts.js";

export class Coach {
  /** The play that is drawn on the board. @type {Step[] | null} */
  #steps = null;
  /** @type {string | null} */
  advice = null;
  /** Grows whenever the decision changes, so that a late answer is dropped. */
  #decision = 0;

  /** @param {() => void} changed called when there is new advice to show */
  constructor(changed) {
    this.changed = changed;
  }

  clear() {
    this.#decision++;
    this.#steps = this.advice = null;
    fill(byId("advice"));
  }

  /** The advised steps that are left after these; none once the player has gone another way. @param {Step[]} made */
  stillToPlay(made) {
    const left = [...(this.#steps ?? [])];
    for (const step of made) {
      const index = left.findIndex((each) => String(each) === String(step));
      if (index < 0) return [];
      left.splice(index, 1);
    }
    return left;
  }

  async hint() {
    const decision = this.#decision;
    const analysis = await ask();
    if (decision === this.#decision) this.#show(analysis);
  }

  /**
   * Whether to go on with a choice: yes, unless it is a blunder and the player thinks better of it.
   * @param {string} type
   * @param {Step[]} [steps]
   */
  async approves(type, steps) {
    const decision = this.#decision;
    // A tutor that cannot be asked must not stop the game.
    const analysis = await ask(steps).catch((refusal) => note(`The tutor is away: ${refusal.message}`));
    if (decision !== this.#decision) return false;
    const loss = analysis?.cube
      ? cubeLoss(analysis.cube, type)
      : (analysis?.plays.find(({ played }) => played)?.loss ?? 0);
    if (!analysis || loss < BLUNDER) return true;
    const what = { move: "That play", roll: "Not doubling", double: "Doubling", take: "Taking", pass: "Passing" }[type];
    const answer = await choose("That looks like a blunder", `${what} gives away ${loss.toFixed(3)} of equity.`, [
      { label: "Think again", value: "again", primary: true },
      { label: "Show me", value: "show" },
      { label: "Play it anyway", value: "play" },
    ]);
    if (answer === "show") this.#show(analysis);
    return answer === "play";
  }

  /** @param {Analysis} analysis */
  #show(analysis) {
    /** @param {RatedPlay} play */
    const pick = (play) => {
      this.#steps = play.steps;
      this.advice = `${play.rank === 1 ? "Best" : `Number ${play.rank}`}: ${play.notation}.`;
      this.changed();
    };
    fill(byId("advice"), analysisView(analysis, pick));
    if (analysis.plays.length) return pick(analysis.plays[0]);
    this.advice = analysis.cube && `Best: ${cubeAdvice(analysis.cube)}`;
    this.changed();
  }
}

/** @param {Step[]} [steps] @returns {Promise<Analysis>} */
const ask = (steps) => post(`/tables/${boot.table}/hint`, { steps });
