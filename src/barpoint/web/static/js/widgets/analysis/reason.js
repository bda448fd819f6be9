// Why a play or a cube choice is a mistake. The server words the reason from the figures that the page already has.

import { after, sidesOf } from "../../board/sides.js";
import { post, Refusal } from "../../lib/api.js";
import { fill, h, named } from "../../lib/dom.js";
import { tr } from "../../lib/messages.js";

const ERROR = 0.02;

/** @typedef {{xgid: string, max_points?: number | null}} Place */
/** @typedef {Promise<Api["Reason"] | null>} Asked null when there is no reason to be had */

/** The reasons asked for on this page, by their question. @type {Map<string, Asked>} */
const asked = new Map();

/** @param {Place} place @param {object} mistake @returns {Asked} */
function ask({ xgid, max_points }, mistake) {
  const question = { id: xgid, max_points, ...mistake };
  const key = JSON.stringify(question);
  // The figures beside a reason stand without it, so a refusal is not worth a message.
  const reason =
    asked.get(key) ??
    post("/reason", question).catch((error) => {
      if (!(error instanceof Refusal)) throw error;
      asked.delete(key);
      return null;
    });
  asked.set(key, reason);
  return reason;
}

/** @param {RatedPlay["chances"]} chances */
const given = ({ win, win_gammon, win_backgammon, lose_gammon, lose_backgammon }) => ({
  win,
  win_gammon,
  win_backgammon,
  lose_gammon,
  lose_backgammon,
});

/**
 * Ask why a play is worse than the first of `plays`, or return null if it is no mistake.
 * @param {Place} place
 * @param {RatedPlay | undefined} play
 * @param {RatedPlay[]} plays
 */
function playReason(place, play, plays) {
  if (!play || play.loss < ERROR) return null;
  const [chosen, best] = [play, plays[0]].map(({ steps, chances }) => ({ steps, chances: given(chances) }));
  return ask(place, { play: { chosen, best } });
}

/** Ask why a cube choice is wrong. @param {Place} place @param {CubeChoice} chosen @param {CubeDecision} decision */
function cubeReason(place, chosen, { action, answer, chances }) {
  const best = chosen === "double" ? "no_double" : chosen === "no_double" ? "double" : answer;
  return ask(place, { cube: { chosen, best, chances: given(chances), too_good: action === "too_good" } });
}

/**
 * Make a paragraph for each mistake in a review's entry. It fills in when its reason arrives.
 * @param {Place} place
 * @param {Entry} entry
 * @param {string | null} name of the player who made it, unless that is the reader
 */
export function entryReasons(place, { checker, cube }, name) {
  const played = checker?.plays.find((play) => play.played);
  const reasons = [
    cube && cube.loss >= ERROR ? cubeReason(place, cube.chosen, cube.decision) : null,
    playReason(place, played, checker?.plays ?? []),
  ];
  return reasons.map((reason) => {
    if (!reason) return null;
    const paragraph = h("p", { class: "reason" });
    const heading = h("b", {}, name === null ? tr("Why:") : tr("Advice to {name}:", { name: named(name) }));
    reason.then((found) => (found ? fill(paragraph, heading, " ", found.text) : paragraph.remove()));
    return paragraph;
  });
}

/**
 * Return why a puzzle's answer is wrong. For a right answer or none, it explains the mistake that the puzzle is from.
 * @param {import("./puzzle-board.js").Question} question
 * @param {import("./puzzle-board.js").Answer} answer
 * @param {import("./puzzle-board.js").Outcome} outcome
 */
export async function puzzleReason({ position, seat, choices }, { steps, choice }, { right, plays, cube }) {
  const place = { xgid: position.position_id, max_points: position.max_points };
  if (cube) {
    const wrongAnswer = cube.answer === "pass" ? "take" : "pass";
    const wrongOffer = cube.action.startsWith("double") ? "no_double" : "double";
    const wrong = choices.includes("take") ? wrongAnswer : wrongOffer;
    return (await cubeReason(place, choice && !right ? choice : wrong, cube))?.text;
  }
  /** @param {Step[]} made */
  const resultOf = (made) => JSON.stringify(after(sidesOf(position.board, position), seat, made));
  const tried = steps && !right ? resultOf(steps) : null;
  const mistake = plays.find((play) => (tried ? resultOf(play.steps) === tried : play.played));
  const reason = await playReason(place, mistake, plays);
  // A wrong play may be tried again, so its reason does not name the best one.
  return tried ? reason?.clue : reason && tr("In the game: {reason}", { reason: reason.text });
}
