// The pairings by round: those still being played, and the results of the rest.

import { byId, h, inputById, redraw } from "../lib/dom.js";
import { tr } from "../lib/messages.js";
import { searchable } from "../lib/search.js";
import { andList, dotted, pointsText } from "../lib/words.js";
import { isLeague } from "../widgets/tournaments/tournament-words.js";
import { childrenFor } from "./keyed.js";
import { medium } from "./medium.js";
import { drawPairing, namesIn } from "./pairing.js";
import { latest } from "./tournament.js";

/** @typedef {import("./tournament.js").Tournament} Tournament */
/** @typedef {Api["PairingView"][]} Round */

const BRACKETS = ["main", "consolation", "losers", "final"];
const FEW_ENTRANTS = 8;
const FEW_PAIRINGS = 15;

const find = inputById("find");
/** Rounds that the reader has folded or unfolded. @type {Map<string, boolean>} */
const unfolded = new Map();

/** @param {Round} round */
const keyOf = ([{ bracket, round }]) => `${bracket} ${round}`;

/** @param {Tournament} tournament */
function roundsOf({ view }) {
  /** @type {Map<string, Round>} */
  const rounds = new Map();
  const inOrder = view.pairings.toSorted(
    (a, b) =>
      BRACKETS.indexOf(a.bracket) - BRACKETS.indexOf(b.bracket) ||
      a.round - b.round ||
      Number(a.orange === null) - Number(b.orange === null) ||
      a.position - b.position,
  );
  for (const pairing of inOrder) rounds.set(keyOf([pairing]), [...(rounds.get(keyOf([pairing])) ?? []), pairing]);
  return [...rounds.values()];
}

function emptyRound() {
  const details = h("details", {}, h("summary"), h("ul"), h("p", { class: "byes muted" }));
  details.firstChild?.addEventListener("click", (event) => {
    event.preventDefault();
    unfolded.set(details.dataset.key ?? "", !details.open);
    drawRounds(latest());
  });
  return details;
}

/**
 * A folded round has no cards, since a tournament may have a thousand.
 * @param {string} id @param {Tournament} tournament @param {Round[]} rounds @param {(index: number) => boolean} usuallyOpen
 */
function drawGroup(id, tournament, rounds, usuallyOpen) {
  const sought = searchable(find.value).split(/\s+/).filter(Boolean);
  /** @param {Api["PairingView"]} pairing */
  const wanted = (pairing) =>
    sought.every((word) => searchable(Object.values(namesIn(tournament, pairing)).join(" ")).includes(word));
  const shown = rounds.filter((round) => round.some(wanted));
  childrenFor(byId(id), shown.map(keyOf), emptyRound).forEach((details, index) => {
    const round = shown[index];
    const key = `${id} ${keyOf(round)}`;
    details.dataset.key = key;
    details.open = medium() === "paper" || sought.length > 0 || (unfolded.get(key) ?? usuallyOpen(index));
    const matches = round.filter(({ orange }) => orange !== null);
    const count = { done: matches.filter(({ how }) => how).length, all: matches.length };
    const name = tournament.roundName(round[0]);
    const facts = dotted(
      pointsText(round[0].length),
      count.done < count.all && count.all > 1 && tr("{done} of {all} played", count),
    );
    redraw(details.children[0], [name, facts], () => [name, h("small", {}, facts)]);
    // A projected bracket has the results, so the list beside it needs only what is still to play.
    const onlyDue = medium() === "projector" && tournament.view.slots.length > 0;
    const listed = details.open ? round.filter((pairing) => wanted(pairing) && !(onlyDue && pairing.how)) : [];
    // A bracket can have more byes than matches, and a card for each would bury the next round.
    const byes = listed.filter(({ how }) => how === "bye" && tournament.view.slots.length > 0);
    const names = andList(byes.map(({ white }) => tournament.entrants[white].name));
    redraw(details.children[2], names, () => byes.length > 0 && tr("With a bye: {names}", { names }));
    const pairings = listed.filter((pairing) => !byes.includes(pairing));
    const ids = pairings.map(({ id }) => id);
    childrenFor(details.children[1], ids, () => h("li")).forEach((card, place) => {
      drawPairing(card, tournament, pairings[place]);
    });
  });
  return shown.length;
}

/** @param {Tournament} tournament */
export function drawRounds(tournament) {
  const { view } = tournament;
  const rounds = roundsOf(tournament);
  const current = rounds.filter((round) => view.status === "running" && round.some(({ how }) => !how));
  const past = rounds.filter((round) => !current.includes(round)).reverse();
  const scoring = tournament.atBoard && tournament.may.direct;
  const onlyFirst = isLeague(view) && (!scoring || view.pairings.length > FEW_PAIRINGS);
  byId("how-to-score").hidden = !scoring || !current.length;
  byId("play").classList.toggle("standings-first", isLeague(view) && !scoring);
  find.hidden = view.entrant_count <= FEW_ENTRANTS;
  byId("current").hidden = !current.length && find.hidden;
  const found = [
    drawGroup("current-rounds", tournament, current, (index) => !onlyFirst || index === 0),
    drawGroup("past-rounds", tournament, past, (index) => index === 0 && past[0].length <= FEW_PAIRINGS),
  ];
  byId("past").hidden = !found[1];
  byId("not-found").hidden = found.some(Boolean) || !find.value;
  byId("play").classList.toggle("searching", Boolean(find.value.trim()));
}

find.addEventListener("input", () => drawRounds(latest()));
