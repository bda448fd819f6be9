// A tournament as the server last gave it, with the look-ups that its page needs.

import { boot, get, Refusal, request } from "../lib/api.js";
import { named, playerLink } from "../lib/dom.js";
import { roundName } from "../widgets/tournaments/tournament-words.js";

/** @typedef {Api["PairingView"]} Pairing */

/** @template {{id: number}} T @param {T[]} items @returns {Record<number, T>} */
const indexed = (items) => Object.fromEntries(items.map((item) => [item.id, item]));

export class Tournament {
  #heardAt = Date.now();

  /** @param {Api["TournamentView"]} view */
  constructor(view) {
    this.view = view;
    this.entrants = indexed(view.entrants);
    this.pairings = indexed(view.pairings);
    this.me = view.you.entrant;
    this.may = view.you.may;
    this.atBoard = view.terms.venue === "board";
    /** How many rounds each bracket has. @type {Record<string, number>} */
    this.rounds = Object.fromEntries(view.brackets.map(({ bracket, rounds }) => [bracket, rounds]));
  }

  /** @param {number} entrant */
  name(entrant) {
    return named(this.entrants[entrant].name);
  }

  /** To their profile, if they have one. @param {number} entrant */
  link(entrant) {
    const { player, name } = this.entrants[entrant];
    return playerLink({ id: player ?? 0, name });
  }

  /** @param {Pick<Pairing, "bracket" | "round">} stage */
  roundName({ bracket, round }) {
    return roundName({ format: this.view.format, bracket, round, rounds: this.rounds[bracket] });
  }

  /** When its players must have confirmed, in epoch milliseconds. @param {Pairing} pairing */
  deadline({ show_ms_left }) {
    return show_ms_left === null ? null : this.#heardAt + show_ms_left;
  }
}

let current = new Tournament(/** @type {Api["TournamentView"]} */ (boot.tournament));

export const latest = () => current;
export const path = `/tournaments/${current.view.id}`;

/** Fires "tournament". A reply and a frame may overtake each other. @param {Api["TournamentView"]} view */
export function receive(view) {
  if (view.seq < current.view.seq) return;
  current = new Tournament(view);
  document.dispatchEvent(new Event("tournament"));
}

/**
 * Send a change, and show the tournament that comes back. If the page proves to be out of date, it is brought up to
 * date before the refusal is thrown.
 * @param {string} route below the tournament's own
 * @param {unknown} [body]
 */
export async function change(route, body = {}, method = "POST") {
  try {
    receive(await request(method, path + route, body));
  } catch (refusal) {
    if (isStale(refusal)) receive(await get(path));
    throw refusal;
  }
}

/** Whether a change was refused because a result is no longer what this page showed. @param {unknown} refusal */
export const isStale = (refusal) => refusal instanceof Refusal && refusal.code === "result_changed";

/** @param {number} entrant @param {string} [reason] */
export const withdraw = (entrant, reason) => change(`/entries/${entrant}`, { reason }, "DELETE");
