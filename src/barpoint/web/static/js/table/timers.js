// The players' timers. The server keeps the time, and this only counts down from the last frame.
// It goes on without a connection, as the server's clock does unless the server itself is down.

import { SEATS } from "../board/sides.js";
import { h, redraw } from "../lib/dom.js";
import { figure, trn } from "../lib/messages.js";
import { sound } from "../lib/sound.js";
import { announce } from "../lib/tell.js";
import { clockTime, timeLeftText } from "../lib/words.js";
import { partOf } from "../widgets/tables/plates.js";

const LOW_MS = 10_000;
const TICK_MS = 200;
const HOUR_MS = 3_600_000;

/**
 * Show the time left at a slow table, in words.
 * @param {Element} element
 * @param {number | null} left
 * @param {number} days
 */
function drawDeadline(element, left, days) {
  const minutes = Math.max(0, Math.ceil((left ?? 0) / 60_000));
  const text =
    left !== null &&
    (left > HOUR_MS
      ? timeLeftText(Math.ceil(left / HOUR_MS))
      : trn("{count} minute left", "{count} minutes left", minutes));
  element.classList.add("in-words");
  element.classList.toggle("running", left !== null);
  element.classList.toggle("low", left !== null && left <= (days * 24 * HOUR_MS) / 4);
  redraw(element, text, () => text);
}

export class Timers {
  /** @type {TableFrame<GameEvent> | null} */
  #frame = null;
  #since = 0;
  #warnedSeq = -1;

  constructor() {
    setInterval(() => this.draw(), TICK_MS);
    document.addEventListener("prefs", () => this.draw());
  }

  /** @param {TableFrame<GameEvent>} frame */
  update(frame) {
    this.#frame = frame;
    this.#since = performance.now();
    this.draw();
  }

  draw() {
    if (!this.#frame) return;
    const { table, you } = this.#frame;
    const { awaiting, offer, terms } = table;
    for (const seat of SEATS) {
      const element = partOf(seat, "timer");
      const due = awaiting?.seat === seat;
      const had = due ? awaiting.ms_left : offer?.seat === seat ? offer.ms_left : null;
      const running = had !== null;
      const left = running ? had - (performance.now() - this.#since) : null;
      if (terms.turn_days) {
        drawDeadline(element, left, terms.turn_days);
        continue;
      }
      const reserve = offer && due ? undefined : table.match?.reserve_ms?.[seat];
      /** @type {string[]} */
      let shown = [];
      if (reserve !== undefined && terms.clock && (table.seats[seat]?.id ?? 0) > 0) {
        const delay = Math.min(terms.clock.delay_seconds, Math.ceil(((left ?? 0) - reserve) / 1000));
        shown = [clockTime(Math.min(reserve, left ?? reserve)), delay > 0 ? `+${figure(delay)}` : ""];
      } else if (left !== null) {
        // The deadline includes extra time for playing back the last move, which the timer does not show.
        shown = [clockTime(offer && due ? left : Math.min(left, (terms.turn_seconds ?? 0) * 1000))];
      } else if (terms.turn_seconds && !table.result && (table.seats[seat]?.id ?? 0) > 0) {
        shown = [clockTime(terms.turn_seconds * 1000)];
      }
      const low = left !== null && left < Math.min(LOW_MS, ((terms.turn_seconds ?? 60) * 1000) / 2);
      element.classList.toggle("running", running);
      element.classList.toggle("low", low);
      redraw(element, shown, () => [shown[0], shown[1] && h("small", {}, shown[1])]);
      if (low && seat === you && this.#warnedSeq !== table.seq) {
        this.#warnedSeq = table.seq;
        sound("low");
        const seconds = Math.max(0, Math.ceil((left ?? 0) / 1000));
        announce(trn("Low on time: {count} second left.", "Low on time: {count} seconds left.", seconds));
      }
    }
  }
}
