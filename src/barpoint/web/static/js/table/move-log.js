// The moves, in a column for each player. A screen reader gets each as a sentence.

import { dieIcon } from "../board/dice.js";
import { byId, h } from "../lib/dom.js";
import { tr, trc } from "../lib/messages.js";
import { stepsText } from "../lib/words.js";
import { scrollLines } from "../widgets/ui/tabs.js";
import { lastingEffects, sentence } from "./core/narration.js";

const MOST_ENTRIES = 200;
const NO_BREAK = "\u2060";
const log = byId("log-lines");

// The chat takes its room from the log.
new ResizeObserver(() => scrollLines(log)).observe(log);

/** Write steps in notation, as in 13/7*(2) 8/2. @param {Step[]} steps @param {StepEffect[]} effects */
function notation(steps, effects) {
  const starred = lastingEffects(steps, effects).map(({ hits, pins }) => hits || pins);
  const names = steps.map((step) => stepsText([step]));
  const words = [...new Set(names)].map((name) => {
    const times = names.filter((each) => each === name).length;
    return `${name}${starred[names.indexOf(name)] ? "*" : ""}${times > 1 ? `${NO_BREAK}(${times})` : ""}`;
  });
  return words.join(" ") || "–";
}

/** @param {Seat} seat @param {string} kind @param {string} text @param {import("../lib/dom.js").Child[]} shown */
const cell = (seat, kind, text, ...shown) =>
  h(
    "p",
    { class: "entry", "data-seat": seat, "data-kind": kind },
    h("span", { class: kind, "aria-hidden": "true" }, shown),
    h("span", { class: "sr-only" }, text, " "),
  );

/** @param {Seat} colour @param {Dice} dice @param {string} text */
function throwCell(colour, dice, text) {
  const faces = [Math.max(...dice), Math.min(...dice)];
  return cell(colour, "throw", text, ...faces.map((face) => dieIcon({ face, colour })));
}

/** @param {GameEvent} event @param {TableFrame<GameEvent>} frame @param {StepEffect[]} effects */
function entryFor(event, { table, you }, effects) {
  const text = sentence(event, table, you, effects);
  if (!text) return null;
  if (event.type === "opening" && !event.afresh && event.dice[0] !== event.dice[1])
    return throwCell(event.dice[0] > event.dice[1] ? "white" : "orange", event.dice, text);
  if (event.type === "game_started" && event.start?.dice) return throwCell(event.start.turn, event.start.dice, text);
  switch (event.type) {
    case "rolled":
      return throwCell(event.seat, event.dice, text);
    case "moved":
      return cell(event.seat, "steps", text, notation(event.steps, effects));
    case "doubled":
      return cell(event.seat, "cube-deed", text, h("b", {}, event.value), trc("cube action", "Doubles"));
    case "took":
      return cell(event.seat, "cube-deed", text, h("b", {}, event.value), tr("Takes"));
    case "beavered":
      return cell(event.seat, "cube-deed", text, h("b", {}, event.value), trc("cube action", "Beavers"));
    default:
      return h("p", { class: "remark" }, text);
  }
}

/** Merge each play's entry into that of its roll, even if a remark came between. */
function joinPlaysToThrows() {
  for (const play of log.querySelectorAll("[data-kind=steps]")) {
    let before = play.previousElementSibling;
    while (before?.matches(".remark")) before = before.previousElementSibling;
    if (!before?.matches(`[data-kind=throw][data-seat=${play.getAttribute("data-seat")}]`)) continue;
    before.setAttribute("data-kind", "turn");
    before.append(...play.children);
    play.remove();
  }
}

/** @param {import("./core/types.js").Happening[]} happenings @param {TableFrame<GameEvent>} frame */
export function addToLog(happenings, frame) {
  const readingBack = log.scrollHeight - log.scrollTop > 1.5 * log.clientHeight;
  log.append(...happenings.flatMap(({ event, stepEffects }) => entryFor(event, frame, stepEffects) ?? []));
  joinPlaysToThrows();
  while (log.children.length > MOST_ENTRIES) log.firstChild?.remove();
  if (!readingBack) scrollLines(log);
}
