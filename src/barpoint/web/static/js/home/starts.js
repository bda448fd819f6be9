// The one-tap ways to play.

import { boot } from "../lib/api.js";
import { byId } from "../lib/dom.js";
import { tr, trn } from "../lib/messages.js";
import { prefs, withPrefs } from "../lib/prefs.js";
import { attempt } from "../lib/tell.js";
import { onClick } from "../widgets/site/controls.js";
import { timedTerms } from "../widgets/tables/terms.js";
import { openAsNamed, prepareSlow } from "./custom.js";
import { game, withGame } from "./game.js";

const TURN_SECONDS = Math.max(60, boot.club.min_turn_seconds);
const FRIENDLY_WAGER = 10;

/** Return options for the chosen game. @template {object} T @param {T} options */
function inGame(options) {
  const { variant, cube } = game();
  return { ...options, variant: /** @type {Terms["variant"]} */ (variant), cube: cube === "on" };
}

/** @param {Record<string, unknown>} options @param {string} [path] */
const start = (options, path) => attempt(() => openAsNamed(inGame(options), path));

const presets = [...byId("pairings").querySelectorAll("button")].map((tile) => {
  const { length, clock, wager, rated } = tile.dataset;
  const timed = timedTerms(Number(length), clock || String(TURN_SECONDS));
  const options = { ...timed, wager: Number(wager), rated: rated !== undefined };
  tile.addEventListener("click", () => start(options, "/pairings"));
  return { tile, options };
});

/**
 * Return a key for the terms on which two seekers must agree to be paired.
 * @param {Partial<Terms> & {wager: number}} sought
 */
const pairingKey = ({ length = 0, cube, variant, clock, turn_seconds, rated, wager, ...rules }) =>
  String([
    [length, variant, cube, Boolean(rules.jacoby), Boolean(rules.beavers)],
    [clock?.delay_seconds, clock?.reserve_seconds, turn_seconds],
    [rated, wager > 0],
  ]);

/** The keys of the terms that others seek now. @type {string[]} */
let sought = [];

/** Mark the presets at which someone waits. @param {Listing[]} open other people's tables @param {Named[]} online */
export function showWaiting(open, online) {
  sought = open
    .filter(({ terms, seats }) => terms.seeking && online.some(({ id }) => id === seats.white?.id))
    .map(({ terms, wager }) => pairingKey({ ...terms, wager }));
  drawWaiting();
}

function drawWaiting() {
  for (const { tile, options } of presets) {
    const count = sought.filter((key) => key === pairingKey(inGame(options))).length;
    tile.querySelector(".waiting")?.replaceChildren(count ? trn("{count} waiting", "{count} waiting", count) : "");
  }
}

function describeComputer() {
  const name = document.querySelector(`#level [value="${prefs.level}"]`)?.textContent ?? "";
  byId("play-computer-detail").textContent = tr("Level {level}", { level: name });
}

if (document.getElementById("play-computer")) {
  withPrefs(describeComputer);
  onClick("play-computer", () => start({ computer: prefs.level }));
}
withGame(({ variant, matchOnly }) => {
  for (const { tile } of presets) tile.hidden = matchOnly && tile.dataset.length === "0";
  byId("puzzle-game").hidden = variant === "standard" || variant === "nackgammon";
  drawWaiting();
});
onClick("play-friend", () => start({ wager: FRIENDLY_WAGER }));
onClick("play-slow", prepareSlow);
onClick("free-board", () => start({ kind: "free" }));
