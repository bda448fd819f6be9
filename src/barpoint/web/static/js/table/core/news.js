// The notes that tell a player what happened: as it happens, after an absence, and to a command that came too late.

import { after, effectsOf, OPENING } from "../../board/sides.js";
import { tr } from "../../lib/messages.js";
import { sentences, stepsText } from "../../lib/words.js";
import { sentence } from "./narration.js";

/** @import {Change, Frame, Happening, Sent} from "./types.js" */

/** The most events that one note tells. The log has the rest. */
const TOLD_AT_ONCE = 4;
const BOOKKEEPING = ["reserve", "timer"];
const ROUTINE = ["game_started", "opening", "rolled"];
/** The event that each answer leads to. @type {Record<string, string>} */
const EVENT_OF = {
  roll: "rolled",
  double: "doubled",
  take: "took",
  beaver: "beavered",
  pass: "passed",
  accept: "accepted",
  deny: "denied",
};

/**
 * Return the position that a game starts from. In a match of several games it may not be the table's present one.
 * @param {Api["GameStarted"]} event @param {Table} table @returns {Sides}
 */
export function startOf({ start, board, variant }, { game, match }) {
  const { white, orange } = start?.board ?? board ?? OPENING;
  return { white, orange, game: match?.rotation[variant] ?? game };
}

/**
 * Return the events of these changes, with what each step of a play does.
 * @param {Pick<Change, "seq" | "events">[]} changes
 * @param {Sides | null} sides the position before them; without it, that is known from the first game that starts
 * @param {Table} table
 * @returns {Happening[]}
 */
export function happeningsIn(changes, sides, table) {
  let now = sides;
  return changes.flatMap(({ seq, events }) =>
    events.map((event) => {
      if (event.type === "game_started") now = startOf(event, table);
      if (event.type !== "moved" || !now) return { seq, event, stepEffects: [] };
      const stepEffects = effectsOf(now, event.seat, event.steps);
      now = after(now, event.seat, event.steps);
      return { seq, event, stepEffects };
    }),
  );
}

/**
 * Return the note for a player who is watching: only missed turns and denied offers.
 * @param {Happening[]} happenings
 * @param {Frame} frame
 */
export function liveNews(happenings, { table, you }) {
  const notable = happenings.filter(({ event }) => event.type === "missed" || event.type === "denied");
  return sentences(...notable.slice(-TOLD_AT_ONCE).map(({ event }) => sentence(event, table, you)));
}

/**
 * Return the note for a player who was away: the last few events, and always their own last missed turn.
 * @param {Happening[]} happenings
 * @param {Frame} frame
 */
export function awayNews(happenings, frame) {
  const { table, you } = frame;
  /** Whether the server made this play for me, when my time had run out. @param {Happening} play */
  const madeForMe = (play) => {
    const before = happenings.slice(0, happenings.indexOf(play));
    const last = before.findLast(({ event }) => event.type === "missed" || event.type === "moved")?.event;
    return last?.type === "missed" && last.seat === you;
  };
  const news = happenings.filter((each) => {
    const { event } = each;
    if (event.type !== "moved") return !ROUTINE.includes(event.type) && sentence(event, table, you);
    return event.seat !== you || !event.steps.length || event.forced || madeForMe(each);
  });
  const myMiss = news.findLast(({ event }) => event.type === "missed" && event.seat === you);
  const told = news.filter((each, index) => each === myMiss || index >= news.length - TOLD_AT_ONCE);
  const words = told.map((each) =>
    each.event.type === "moved" && each.event.steps.length && madeForMe(each)
      ? tr("The server played {made}.", { made: stepsText(each.event.steps) })
      : sentence(each.event, table, you, each.stepEffects),
  );
  return told.length ? sentences(tr("While you were away:"), ...words) : "";
}

/**
 * Return the `seq` of my last missed turn, or Infinity if I have moved since.
 * @param {Happening[]} happenings
 * @param {Seat | undefined} you
 */
export function lastUnansweredMiss(happenings, you) {
  const mine = happenings.filter(({ event }) => "seat" in event && event.seat === you);
  const miss = mine.findLast(({ event }) => event.type === "missed");
  const answered = mine.some(
    ({ seq, event }) => seq > (miss?.seq ?? 0) && event.type === "moved" && event.steps.length,
  );
  return miss && !answered ? miss.seq : Infinity;
}

/**
 * Return the sentence that says why a command came too late, going by the events since.
 * @param {Sent} sent
 * @returns {string | null} null if the same was done from another page, so that nothing is amiss
 */
export function staleText({ command: { type, steps }, seat, since }) {
  if (type === "give_up" || type === "resign_match") return tr("The game has moved on, so nothing was given up.");
  const end = since.findIndex(({ type }) => type === "game_ended" || type === "game_drawn");
  const mine = (end < 0 ? since : since.slice(0, end)).filter(
    (event) => !BOOKKEEPING.includes(event.type) && "seat" in event && event.seat === seat,
  );
  if (!steps) {
    const [first] = mine;
    if (first && (first.type === "missed" || ("timed_out" in first && first.timed_out)))
      return tr("Your answer did not reach the server in time.");
    return first?.type === EVENT_OF[type]
      ? null
      : tr("The table changed before your answer arrived, so it did not count.");
  }
  const meant = stepsText(steps);
  const at = mine.findIndex((event) => event.type === "moved");
  const played = mine[at];
  if (played?.type !== "moved") return tr("Your play, {meant}, was not made: the table changed first.", { meant });
  const made = stepsText(played.steps);
  if (mine[at - 1]?.type === "missed")
    return tr("Your play, {meant}, did not reach the server in time. It played {made}.", { meant, made });
  return made === meant ? null : tr("You played {made} on another page.", { made });
}
