// The brackets of a knockout or a double elimination.

import { byId, h, inputById, redraw, set } from "../lib/dom.js";
import { SEPARATOR, tr } from "../lib/messages.js";
import { pointsText } from "../lib/words.js";
import { drawSlot, indexOf, isPlayed } from "./bracket-card.js";
import { flatten, from, keyOf, layOut, roundOf, split, treeOf } from "./bracket-layout.js";
import { childrenFor } from "./keyed.js";
import { medium } from "./medium.js";
import { latest } from "./tournament.js";

/** @typedef {import("./tournament.js").Tournament} Tournament */
/** @typedef {import("./bracket-layout.js").Tree} Tree */
/** @typedef {import("./bracket-card.js").Index} Index */
/** @typedef {Api["SlotView"]} Slot */

/** The page's sections, and the brackets that each shows. @type {Record<string, Slot["bracket"][]>} */
const SECTIONS = { main: ["main", "final"], losers: ["losers"], consolation: ["consolation"] };
/** The last sixteen fit a screen, so a round of up to this many matches is always shown. */
const FEW_MATCHES = 8;
/** The largest part of a bracket. The reader's own screen scrolls, so it needs no parts. */
const LARGEST = {
  screen: { rows: Infinity, columns: Infinity },
  projector: { rows: 8, columns: 8 },
  paper: { rows: 16, columns: 7 },
};

/** The first column to show, where the reader has chosen one. @type {Record<string, number>} */
const chosen = {};

/**
 * Join a section's slots, without those that say nothing. The main draw's byes stay, since a latecomer may fill one,
 * except on a projector, where they would make the type smaller.
 * @param {Tournament} tournament @param {string} section
 */
function treeIn({ view }, section) {
  const slots = view.slots.filter(
    (slot) => SECTIONS[section].includes(slot.bracket) && (slot.sources.white.kind !== "again" || isPlayed(slot)),
  );
  const withByes = section === "main" && medium() !== "projector";
  return treeOf(slots, (slot) => (withByes ? slot.vacant.white && slot.vacant.orange : !isPlayed(slot)));
}

/** @param {Tournament} tournament @param {Slot} slot */
const isDue = ({ pairings }, slot) => isPlayed(slot) && (slot.pairing === null || !pairings[slot.pairing].how);

/**
 * Offer the choice of the first round, and return its column. Large rounds that are over are left out at first.
 * @param {Tournament} tournament @param {string} section @param {Tree} tree
 */
function firstColumn(tournament, section, tree) {
  const all = flatten(tree);
  const rounds = [...new Set(all.map(({ column }) => column))]
    .sort((a, b) => a - b)
    .map((wanted) => all.filter(({ column }) => column === wanted));
  const usual = rounds.find(
    (round, index) =>
      rounds.slice(index).every(({ length }) => length <= FEW_MATCHES) ||
      round.some(({ slot }) => isDue(tournament, slot)),
  );
  const first = chosen[section] ?? usual?.[0].column ?? 0;
  const choice = inputById(`${section}-from`);
  choice.hidden = rounds.every(({ length }) => length <= FEW_MATCHES);
  const options = rounds.map(([{ slot, column }]) => ({ value: column + 1, round: tournament.roundName(slot) }));
  redraw(choice, options, () =>
    options.map(({ value, round }) => h("option", { value }, tr("From: {round}", { round }))),
  );
  choice.value = String(first + 1);
  return medium() === "paper" ? 0 : first;
}

/** @param {HTMLElement} box @param {Tournament} tournament @param {Index} index @param {Tree} part */
function drawPart(box, tournament, index, part) {
  const { rows, columns } = layOut(part);
  box.style.setProperty("--rows", String(rows));
  box.style.setProperty("--columns", String(columns.length));
  const rounds = columns.map(([{ slot }]) => roundOf(slot));
  childrenFor(box, rounds, () => h("div", {}, h("h3"), h("ol"))).forEach((column, number) => {
    const places = columns[number];
    const [{ slot }] = places;
    const [name, length] = [tournament.roundName(slot), pointsText(slot.length)];
    redraw(column.children[0], [name, length], () => [name, SEPARATOR, h("small", {}, length)]);
    const due = places.some((place) => place.slot.pairing !== null && isDue(tournament, place.slot));
    set(column, { "data-in-play": due });
    const keys = places.map((place) => keyOf(place.slot));
    childrenFor(column.children[1], keys, () => h("li")).forEach((item, position) => {
      const { slot, row, rows, line, fed } = places[position];
      set(item, { "data-line": line, "data-fed": fed }).style.gridRow = `${row + 1} / span ${rows}`;
      drawSlot(item, tournament, index, slot);
    });
  });
}

/** Scroll to the round being played, since a phone has room for only two. @param {HTMLElement} box */
function scrollToPlay(box) {
  const [start, wanted] = [box.querySelector("h3"), box.querySelector("[data-in-play] h3")];
  if (!start || !wanted) return;
  const edge = document.dir === "rtl" ? "right" : "left";
  box.scrollLeft = wanted.getBoundingClientRect()[edge] - start.getBoundingClientRect()[edge];
}

/** @param {Tournament} tournament @param {Index} index @param {string} section */
function drawSection(tournament, index, section) {
  const tree = treeIn(tournament, section);
  const [element, parent] = [byId(`${section}-section`), byId(`${section}-bracket`)];
  const isNew = element.hidden;
  element.hidden = !tree;
  const parts = tree ? split(from(tree, firstColumn(tournament, section, tree)), LARGEST[medium()]) : [];
  const label = element.querySelector("h2")?.textContent;
  const boxes = childrenFor(parent, [...parts.keys()], () =>
    h("div", { class: "bracket", tabindex: 0, role: "group", "aria-label": label }),
  );
  for (const [number, box] of boxes.entries()) drawPart(box, tournament, index, parts[number]);
  if (isNew && tree) scrollToPlay(boxes[0]);
}

/** @param {Tournament} tournament */
export function drawBrackets(tournament) {
  const index = indexOf(tournament.view.slots);
  byId("tournament").classList.toggle("bracketed", index.slots.size > 0);
  for (const section of Object.keys(SECTIONS)) drawSection(tournament, index, section);
}

for (const section of Object.keys(SECTIONS))
  byId(`${section}-from`).addEventListener("change", () => {
    chosen[section] = Number(inputById(`${section}-from`).value) - 1;
    drawBrackets(latest());
  });
