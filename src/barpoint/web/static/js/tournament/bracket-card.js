// One match in a bracket: its players or where they will come from, its number and its board.

import { SEATS } from "../board/sides.js";
import { h, redraw } from "../lib/dom.js";
import { tr } from "../lib/messages.js";
import { keyOf } from "./bracket-layout.js";
import { absentLine, boardText, destination, entrantLine } from "./pairing.js";

/** @typedef {import("./tournament.js").Tournament} Tournament */
/** @typedef {Api["SlotView"]} Slot */
/**
 * Every slot by its key, and the numbers of the matches whose losers have a place waiting.
 * @typedef {{slots: Map<string, Slot>, numbers: Map<string, number>}} Index
 */

/** @param {Slot} slot */
export const isPlayed = ({ vacant }) => !vacant.white && !vacant.orange;

/** @param {Slot[]} slots @returns {Index} */
export function indexOf(slots) {
  const double = slots.some(({ bracket }) => bracket === "final");
  const numbered = slots.filter((slot) => double && slot.bracket === "main" && isPlayed(slot));
  return {
    slots: new Map(slots.map((slot) => [keyOf(slot), slot])),
    numbers: new Map(numbered.map((slot, index) => [keyOf(slot), index + 1])),
  };
}

/**
 * Say where a player who is not yet known will come from. It is empty where the bracket's line shows that.
 * @param {Tournament} tournament @param {Index} index @param {Slot} slot @param {Seat} seat
 * @returns {string}
 */
function sourceText(tournament, index, slot, seat) {
  const { kind, of } = slot.sources[seat];
  const feeder = of && index.slots.get(keyOf(of));
  if (!feeder) {
    if (tournament.view.terms.consolation !== "progressive") return tr("Next loser");
    // The losers of the main bracket's rounds 1, 2, 3 and 4 enter in rounds 1, 2, 4 and 6.
    const round = tournament.roundName({ bracket: "main", round: Math.floor(slot.round / 2) + 1 });
    return tr("Loser from: {round}", { round });
  }
  if (kind === "again") return seat === "white" ? tr("Only if the unbeaten player loses") : "";
  if (kind === "loser") {
    const number = index.numbers.get(keyOf(feeder));
    return number ? tr("Loser of match {number}", { number }) : tr("Next loser");
  }
  if (slot.bracket === "final") return feeder.bracket === "losers" ? tr("Winner of the losers' bracket") : "";
  if (isPlayed(feeder) || slot.bracket === "main") return "";
  return sourceText(tournament, index, feeder, feeder.vacant.white ? "orange" : "white");
}

/** @param {Tournament} tournament @param {Index} index @param {Slot} slot @param {Seat} seat */
function futureLine(tournament, index, slot, seat) {
  const entrant = slot[seat];
  if (entrant !== null) return h("span", { class: "entrant" }, tournament.name(entrant));
  if (!slot.vacant[seat]) return absentLine(sourceText(tournament, index, slot, seat));
  return absentLine(slot.vacant.white && slot.vacant.orange ? tr("Nobody") : tr("Bye"));
}

/** @param {HTMLElement} place @param {Tournament} tournament @param {Index} index @param {Slot} slot */
export function drawSlot(place, tournament, index, slot) {
  const pairing = slot.pairing === null ? null : tournament.pairings[slot.pairing];
  const names = SEATS.map((seat) => {
    const entrant = slot[seat];
    return entrant === null ? sourceText(tournament, index, slot, seat) : tournament.entrants[entrant].name;
  });
  const link = pairing && destination(tournament, pairing);
  const number = index.numbers.get(keyOf(slot));
  const board = pairing && !pairing.how && boardText(pairing);
  const mine = tournament.me !== null && [slot.white, slot.orange].includes(tournament.me);
  redraw(place, [slot, names, link, number, board, mine, pairing?.score, pairing?.how, pairing?.winner], () => {
    // Someone with a bye is its pairing's white, whichever line of the bracket they came by.
    const seats = pairing?.orange === null && slot.orange === pairing.white ? SEATS.toReversed() : SEATS;
    const lines = seats.map((seat) =>
      pairing ? entrantLine(tournament, pairing, seat) : futureLine(tournament, index, slot, seat),
    );
    return h(
      link ? "a" : "div",
      { class: `pairing${pairing ? "" : " future"}${mine ? " mine" : ""}`, href: link?.href, title: link?.label },
      number && h("span", { class: "match-number", title: tr("Match {number}", { number }) }, number),
      h("div", { class: "opponents" }, lines),
      board && h("span", { class: "on-board" }, board),
    );
  });
}
