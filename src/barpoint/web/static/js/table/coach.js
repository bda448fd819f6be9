// Hints and the tutor, which exist only against the computer.

import { AbortScope } from "../lib/abort-scope.js";
import { boot, post } from "../lib/api.js";
import { byId, fill, h } from "../lib/dom.js";
import { later } from "../lib/later.js";
import { tr } from "../lib/messages.js";
import { prefs, setPrefs } from "../lib/prefs.js";
import { attempt, lastingNote, note } from "../lib/tell.js";
import { decimal } from "../lib/words.js";
import { choose } from "../widgets/ui/dialog.js";
import { showTab } from "../widgets/ui/tabs.js";

/** @typedef {typeof import("../widgets/analysis/verdicts.js")} Verdicts */

const verdicts = later(() => import("../widgets/analysis/verdicts.js"));

/** @param {string} type of the command @param {string} loss */
function blunderText(type, loss) {
  return (
    {
      move: tr("That play gives away {loss} of equity.", { loss }),
      roll: tr("Not doubling gives away {loss} of equity.", { loss }),
      double: tr("Doubling gives away {loss} of equity.", { loss }),
      take: tr("Taking gives away {loss} of equity.", { loss }),
      beaver: tr("Beavering gives away {loss} of equity.", { loss }),
      pass: tr("Passing gives away {loss} of equity.", { loss }),
    }[type] ?? null
  );
}

/** Fold figures away behind a tap. They stay as the player last left them. @param {import("../lib/dom.js").Child} figures */
function numbers(figures) {
  const details = h(
    "details",
    { class: "numbers", open: prefs.tutorNumbers },
    h("summary", {}, tr("Numbers")),
    figures,
  );
  details.addEventListener(
    "toggle",
    () => details.open !== prefs.tutorNumbers && setPrefs({ tutorNumbers: details.open }),
  );
  return details;
}

/** Asks the engine, shows its tables, and gives the core its verdicts. */
export class Coach {
  /** Aborted when the table changes, which drops a late hint and closes the tutor's dialog. */
  #decision = new AbortScope();

  /** @param {(message: import("./core/types.js").Message) => void} report */
  constructor(report) {
    this.report = report;
  }

  /** @param {number} seq of the newest table */
  follow(seq) {
    if (!this.#decision.is(String(seq))) fill(byId("advice"));
    this.#decision.follow(String(seq));
  }

  /** @param {number} seq of the table on the screen */
  async hint(seq) {
    const { signal } = this.#decision;
    // If the table has moved on meanwhile, the hint is dropped without a message.
    const opinion = await ask("hint", { seq }).catch((refusal) =>
      refusal.code === "stale_seq" ? null : Promise.reject(refusal),
    );
    if (opinion && !signal.aborted) this.#show(seq, ...opinion);
  }

  /** @param {import("./core/types.js").Order} order @param {number} seq */
  async consult({ type, steps }, seq) {
    this.report({ type: "tutor", seq, approved: await this.#approves(type, steps, seq) });
  }

  /**
   * Return whether to send a choice: yes, unless it is a blunder and the player, once warned, takes it back.
   * @param {string} type
   * @param {Step[] | undefined} steps
   * @param {number} seq of the table that it answers
   */
  async #approves(type, steps, seq) {
    const { signal } = this.#decision;
    const intention = steps ? { seq, steps } : { seq, choice: type === "roll" ? "no_double" : type };
    // A tutor that cannot be asked must not stop the game. A stale choice is refused once it is sent.
    const opinion = await ask("tutor", { ...intention, remarks: true }).catch(({ code, message }) => {
      if (code !== "stale_seq") note(tr("The tutor is away: {reason}", { reason: String(message) }));
      return null;
    });
    if (signal.aborted) return false;
    /** @type {Api["TutorReply"]} */
    const { warning, remark } = opinion?.[0] ?? {};
    // A beginner errs on most turns, so only a blunder stops the game.
    if (remark) lastingNote(tr("Tutor: {reason}", { reason: remark.text }));
    if (!opinion || !warning) return true;
    const { loss, analysis, reason } = warning;
    const answer = await choose(
      tr("That looks like a blunder"),
      h("div", {}, h("p", {}, reason.clue), numbers(h("p", {}, blunderText(type, decimal(loss, 3))))),
      [
        { label: tr("Think again"), value: "again", primary: true },
        { label: tr("Show me"), value: "show" },
        { label: tr("Play it anyway"), value: "play" },
      ],
      signal,
    );
    if (signal.aborted) return false;
    if (answer === "show") this.#show(seq, analysis, opinion[1], reason.text);
    return answer === "play";
  }

  /** @param {number} seq @param {Analysis} analysis @param {Verdicts} views @param {string} [reason] the tutor's */
  #show(seq, analysis, { analysisView, cubeAdvice, HINTED }, reason) {
    /** @param {RatedPlay} play */
    const pick = ({ steps, rank, notation }) => {
      const text =
        rank === 1 ? tr("Best: {notation}.", { notation }) : tr("Number {rank}: {notation}.", { rank, notation });
      this.report({ type: "advice", seq, text, steps });
    };
    const figures = analysisView(analysis, pick);
    const advice = reason ? [h("p", { class: "reason" }, reason), numbers(figures)] : figures;
    fill(byId("advice"), advice, h("p", { class: "muted" }, HINTED));
    if (document.activeElement?.id !== "chat-text") showTab("log");
    if (analysis.plays.length) return pick(analysis.plays[0]);
    const { cube, cube_losses } = analysis;
    const answers = { take: tr("Best: take."), pass: tr("Best: pass."), beaver: tr("Best: beaver.") };
    const text =
      cube && ("take" in cube_losses ? answers[cube.answer] : tr("Best: {advice}", { advice: cubeAdvice(cube) }));
    this.report({ type: "advice", seq, text, steps: [] });
  }
}

/** @param {"hint" | "tutor"} route @param {object} question @returns {Promise<[any, Verdicts]>} */
const ask = (route, question) => Promise.all([post(`/tables/${boot.table}/${route}`, question), verdicts()]);

/** @param {import("./client.js").TableClient} client */
export function askForHint(client) {
  if (!client.view.mayHint) return;
  client.dispatch({ type: "wait" });
  attempt(() => client.coach.hint(client.state.truth.table.seq));
}
