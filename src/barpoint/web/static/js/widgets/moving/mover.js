// Connects a hand (hand.js) to a board: it passes gestures in, and plays the sounds, notes and questions that result.

import { byId } from "../../lib/dom.js";
import { isolated, tr } from "../../lib/messages.js";
import { prefs } from "../../lib/prefs.js";
import { sound } from "../../lib/sound.js";
import { announce, note } from "../../lib/tell.js";
import { andList, pointName } from "../../lib/words.js";
import { choose } from "../ui/dialog.js";
import { handFor, handle, marksOf, swapsDice } from "./hand.js";

/** @typedef {import("./hand.js").Hand} Hand */
/** @typedef {import("./hand.js").Gesture} Gesture */

/**
 * Turn a board's input into gestures for a hand.
 * @param {import("../../board/board.js").Board} board
 * @param {() => Hand | null} open the hand, while it may be changed
 * @param {(gesture: Gesture) => void} report
 */
export function listenToBoard({ gestures }, open, report) {
  gestures.canLift = (place) => prefs.moveStyle === "drag" && place.colour === open()?.turn.colour;
  gestures.lift = ({ point }) => report({ type: "lift", from: point });
  gestures.drop = ({ point }, to, slip) => {
    const meantAsClick = prefs.oneClick && slip && to === point;
    report({ type: "drop", from: point, to });
    if (meantAsClick) gestures.tap?.(slip);
  };
  gestures.tap = (touch) => report({ type: "tap", touch, at: performance.now() });
}

let explanation = "";

/** Show why a gesture did what it did. An empty text takes that away, but leaves any other note. @param {string} text */
export function explain(text) {
  if (text || byId("note").textContent === explanation) note(text);
  explanation = text;
}

/** Asks "Which way?" while a checker has several routes that hit differently. */
export class RouteQuestion {
  /** @type {Hand["fork"]} */
  #fork = null;
  #asking = new AbortController();

  /** @param {(gesture: Gesture) => void} report */
  constructor(report) {
    this.report = report;
  }

  /** @param {Hand["fork"]} fork */
  async follow(fork) {
    if (fork === this.#fork) return;
    this.#fork = fork;
    this.#asking.abort();
    this.#asking = new AbortController();
    if (!fork) return;
    const choices = fork.routes.map(({ hits, steps }, value) => ({
      label: hits.length ? tr("Hit on {points}", { points: andList(hits.map(pointName)) }) : tr("No hit on the way"),
      detail: isolated([steps[0][0], ...steps.map(([, stop]) => stop)].map(pointName).join(" → ")),
      value,
    }));
    const index = await choose(tr("Which way?"), null, choices, this.#asking.signal);
    if (fork === this.#fork) this.report({ type: "route", index });
  }
}

/** Holds the hand for a board with no table behind it: a puzzle or a lesson. */
export class Mover {
  /** @type {Hand | null} */
  hand = null;
  #locked = false;
  #question = new RouteQuestion((gesture) => this.handle(gesture));

  /**
   * @param {import("../../board/board.js").Board} board
   * @param {() => void} changed called whenever `marks` would differ
   * @param {(text: string) => void} [say]
   */
  constructor(board, changed, say = explain) {
    this.board = board;
    this.changed = changed;
    this.say = say;
    listenToBoard(
      board,
      () => this.#open,
      (gesture) => this.handle(gesture),
    );
    board.gestures.tapDice = () => this.swapDice();
  }

  get turn() {
    return this.hand?.turn ?? null;
  }

  /** Whether the turn is frozen: still shown, but not to be changed. */
  get locked() {
    return this.#locked;
  }

  set locked(locked) {
    this.#locked = locked;
    this.board.cancelDrag();
    this.#question.follow(null);
  }

  get #open() {
    return this.#locked ? null : this.hand;
  }

  /** @param {import("./turn.js").Turn | null} turn */
  begin(turn) {
    this.locked = false;
    this.hand = turn && handFor(turn);
  }

  /** What the turn adds to the board's scene. @returns {Partial<Scene>} */
  get marks() {
    return this.hand ? marksOf(this.hand, this.#locked) : {};
  }

  /** @param {Gesture} gesture */
  handle(gesture) {
    if (!this.#open) return;
    const { hand, effects } = handle(this.#open, gesture, prefs);
    this.hand = hand;
    for (const effect of effects) {
      if (effect.type === "sound") sound(effect.name);
      else (effect.type === "explain" ? this.say : announce)(effect.text);
    }
    this.#question.follow(hand.fork);
    this.changed();
  }

  /** Swap the dice, if a click on them now means that. @returns {boolean} whether it does */
  swapDice() {
    const swaps = Boolean(this.#open && swapsDice(this.#open, prefs));
    if (swaps) this.handle({ type: "swap" });
    return swaps;
  }

  undo() {
    this.handle({ type: "undo" });
  }

  reset() {
    this.handle({ type: "reset" });
  }

  letGo() {
    this.handle({ type: "letGo" });
    if (!this.#open) this.changed();
  }
}
