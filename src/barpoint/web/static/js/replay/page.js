// The replay of a table or an uploaded match, and its review once there is one.

import { diceOf, other, SEATS, sidesOf } from "../board/sides.js";
import { boot, get } from "../lib/api.js";
import { byId, fill, h, inputById, redraw, set, swatch } from "../lib/dom.js";
import { tr, trc } from "../lib/messages.js";
import { viewFrom } from "../lib/orientation.js";
import { withPrefs } from "../lib/prefs.js";
import { copyText, note } from "../lib/tell.js";
import { dotted, pairText, seatName, sentences, shownName, VARIANT_NAMES } from "../lib/words.js";
import { addDrill } from "../widgets/analysis/add-drill.js";
import { analyse, withRoll } from "../widgets/analysis/analyse.js";
import { playFromHere, rollOut } from "../widgets/analysis/deeper.js";
import { copyPositionLink } from "../widgets/analysis/position-link.js";
import { entryReasons } from "../widgets/analysis/reason.js";
import { HINTED, rulesText } from "../widgets/analysis/verdicts.js";
import { noteShownIn } from "../widgets/notes/note.js";
import { boardControls, onClick, rotate } from "../widgets/site/controls.js";
import { myBoard } from "../widgets/site/my-board.js";
import { openColours } from "../widgets/site/settings.js";
import { listenForKeys } from "../widgets/ui/keys.js";
import { attachMenu } from "../widgets/ui/menu.js";
import { scrollLines, showTab } from "../widgets/ui/tabs.js";
import { endText, isMissedDouble, marksOf, mistakeIn, moveList, moveText } from "./moves.js";
import { askMyName } from "./my-name.js";
import { players } from "./players.js";
import { awaitReview } from "./progress.js";
import { chancesGraph, totals, verdictOn, worstMistakes } from "./summary.js";

const board = myBoard(byId("board"));
const path = boot.table ? `/tables/${boot.table}` : `/reviews/${boot.review}`;
/** @type {[Replay, Table | null]} */
const [replay, table] = await Promise.all([
  get(`${path}/replay`),
  boot.table ? get(`/tables/${boot.table}`) : null,
]).catch((refusal) => {
  byId("status").textContent = refusal.message;
  return new Promise(() => {});
});
const features = replay.games[0]?.game.features ?? [];
const sharing = table?.terms.one_device;
const you = boot.upload?.seat ?? SEATS.find((seat) => boot.me && !sharing && table?.seats[seat]?.id === boot.me.id);
const storedNames = { ...replay.players };
withPrefs(() => {
  for (const seat of SEATS) replay.players[seat] = (sharing ? seatName : shownName)(storedNames[seat]);
});
viewFrom(you);
/** Every position of the match: each move as its player faced it, and each game's end. */
const stops = replay.games.flatMap(({ moves }, game) =>
  Array.from({ length: moves.length + 1 }, (_, move) => ({ game, move })),
);
let at = 0;
const myNote = noteShownIn(byId("my-note"));
/** @type {Review["result"]} */
let review = null;
let hinted = false;
/** @type {RatedPlay | null} */
let picked = null;
/** @type {ReturnType<typeof chancesGraph> | null} */
let graph = null;

/** @param {number} index @returns {Entry | undefined} */
const entryAt = (index) => review?.games[stops[index].game][stops[index].move];

/** @param {number} game @param {number} move */
const indexOf = (game, move) => stops.findIndex((stop) => stop.game === game && stop.move === move);

/** @param {number} index */
function go(index) {
  at = Math.max(0, Math.min(stops.length - 1, index));
  picked = null;
  history.replaceState(null, "", `${location.pathname}#${stops[at].game + 1}.${stops[at].move + 1}`);
  draw();
}

function goToLink() {
  const [game, move] = location.hash.slice(1).split(".").map(Number);
  at = Math.max(0, indexOf(game - 1, move - 1));
  draw();
}

function current() {
  const game = replay.games[stops[at].game];
  /** @type {ReplayMove | undefined} */
  const move = game.moves[stops[at].move];
  return { game, move, still: move ?? game.end };
}

/**
 * Return the cube as a move offers it. A double lies on the other side's half, but whoever beavers keeps the cube.
 * @param {ReplayMove} move
 */
function cubeOffered({ offer, type, seat, cube }) {
  if (!offer) return null;
  const { name, value } = offer;
  if (name === "double") return { value, owner: null, offeredTo: type === "double" ? other(seat) : seat };
  return { value, owner: name === "beaver" && type === "double" ? seat : (cube?.owner ?? null) };
}

function drawBoard() {
  const { game, move, still } = current();
  const best = picked ?? entryAt(at)?.checker?.plays[0];
  /** @type {NonNullable<Scene["arrows"]>} */
  const arrows = move?.steps ? [{ steps: move.steps, style: !best ? "plain" : best.played ? "best" : "made" }] : [];
  if (best && !best.played) arrows.push({ steps: best.steps, style: "best" });
  // The numbers are the mover's, so that they agree with the notation.
  if (move) board.numberFor(move.seat);
  board.show({
    sides: sidesOf(still.board, { pinned: still.pinned, game: game.game }),
    mover: move?.seat,
    dice: move?.dice ? diceOf(move.seat, move.dice) : [],
    cube: (move && cubeOffered(move)) ?? still.cube,
    arrows,
  });
  byId("legend").hidden = arrows.length < 2;
}

function draw() {
  const { game, move, still } = current();
  const stop = stops[at];
  const entries = review?.games[stop.game] ?? [];
  const entry = entryAt(at);
  drawBoard();
  myNote.show(still.position_id, `${location.pathname}#${stop.game + 1}.${stop.move + 1}`);
  fill(byId("players"), players(replay, game, still.board, review?.players, hinted));
  fill(byId("status"), move ? [swatch(move.seat), moveText(move), ...marksOf(entry)] : endText(replay, game));
  inputById("game").value = String(stop.game);

  /** @param {number} index */
  const goToMove = (index) => go(indexOf(stop.game, index));
  const list = byId("move-list");
  if (redraw(list, [stop.game, review?.method], () => moveList(replay, game, entries, goToMove))) {
    graph = entries.length ? chancesGraph(entries, replay.players, goToMove) : null;
    fill(byId("graph"), graph?.element);
  }
  [...list.children].forEach((button, index) => {
    set(button, { "aria-current": index === stop.move ? "step" : null });
  });
  scrollLines(list);
  graph?.point(Math.min(stop.move, entries.length - 1));
  if (review) drawWorst();

  /** @param {RatedPlay} play */
  const pick = (play) => {
    picked = play;
    drawBoard();
  };
  const place = { xgid: still.position_id, max_points: replay.max_points };
  const reasons = entry && entryReasons(place, entry, entry.seat === you ? null : replay.players[entry.seat]);
  fill(byId("verdict"), reasons, entry ? verdictOn(entry, pick) : null);
}

/** Return the chosen player's errors and blunders, in order of play. */
function chosenMistakes() {
  const whose = inputById("whose").value;
  return stops.flatMap(({ game, move }, index) => {
    const entry = entryAt(index);
    const chosen = entry && mistakeIn(entry) && [entry.seat, ""].includes(whose);
    return chosen ? { index, entry, move: replay.games[game].moves[move] } : [];
  });
}

function drawWorst() {
  /** @param {number} index */
  const open = (index) => {
    go(index);
    byId("analysis").scrollIntoView({ block: "nearest" });
  };
  redraw(byId("worst"), [inputById("whose").value, review?.method], () => worstMistakes(chosenMistakes(), open));
  for (const button of byId("worst").querySelectorAll("button"))
    set(button, { "aria-current": button.dataset.stop === String(at) ? "step" : null });
}

function nextMistake() {
  if (!review) return;
  const mistakes = chosenMistakes().map(({ index }) => index);
  if (!mistakes.length) return note(tr("There are no errors or blunders to show."));
  const next = mistakes.find((index) => index > at);
  if (next === undefined && mistakes.length > 1) note(tr("That was the last one: here is the first again."));
  go(next ?? mistakes[0]);
}

/** @param {string} id @param {NonNullable<Review["result"]>} result @param {boolean} hadHelp */
function showReview(id, result, hadHelp) {
  review = result;
  hinted = hadHelp;
  fill(byId("totals"), hinted && h("p", {}, HINTED), totals(id, review.players, replay.players));
  byId("rules").textContent = sentences(
    tr("Judged as {rules}.", { rules: rulesText(replay) }),
    result.engine === "own" ? tr("The judge was Barpoint's own net.") : tr("The judge was bgsage."),
  );
  byId("mistakes").hidden = byId("analysis").hidden = false;
  set(byId("next-mistake"), { disabled: false });
  draw();
}

const gameOptions = replay.games.map(({ score, crawford, variant }, index) => {
  const game = { number: index + 1, ...score, length: replay.length };
  const text = crawford
    ? tr("Game {number}: {white}–{orange} to {length}, Crawford", game)
    : replay.length
      ? tr("Game {number}: {white}–{orange} to {length}", game)
      : tr("Game {number}: {white}–{orange}", game);
  return h("option", { value: index }, dotted(VARIANT_NAMES[variant], text));
});
fill(byId("game"), gameOptions).hidden = replay.games.length < 2 && !replay.length && !VARIANT_NAMES[replay.variant];
fill(
  byId("whose"),
  h("option", { value: "" }, tr("Both players'")),
  SEATS.map((seat) =>
    h(
      "option",
      { value: seat, selected: seat === you },
      seat === you ? tr("Mine") : tr("{name}'s", { name: replay.players[seat] }),
    ),
  ),
);
byId("game").addEventListener("change", () => go(indexOf(Number(inputById("game").value), 0)));
const toStart = () => go(indexOf(stops[at].game, 0));
const toEnd = () => go(indexOf(stops[at].game, current().game.moves.length));
onClick("first", toStart);
onClick("previous", () => go(at - 1));
onClick("next", () => go(at + 1));
onClick("last", toEnd);
onClick("next-mistake", nextMistake);
byId("whose").addEventListener("change", drawWorst);
onClick("analyse", () => analyse(current().still.position_id, you));
addEventListener("hashchange", goToLink);
document.addEventListener("prefs", draw);

const shared = boardControls(board, () => ({ viewer: current().move?.seat ?? "white", names: replay.players }));
/** @param {() => void} run @returns {(event: KeyboardEvent) => void} */
const instead = (run) => (event) => {
  if (event.target instanceof Element && event.target.role === "tab") return;
  event.preventDefault();
  run();
};
const showKeys = listenForKeys([
  { keys: ["arrowright"], shown: "→", does: tr("Next move"), run: instead(() => go(at + 1)) },
  { keys: ["arrowleft"], shown: "←", does: tr("Previous move"), run: instead(() => go(at - 1)) },
  { keys: ["home"], shown: trc("key", "Home"), does: tr("Start of the game"), run: instead(toStart) },
  { keys: ["end"], shown: trc("key", "End"), does: tr("End of the game"), run: instead(toEnd) },
  { keys: ["n"], does: tr("Next mistake"), run: nextMistake },
  ...shared.shortcuts,
]);
/** @returns {import("../widgets/ui/menu.js").Item[]} */
function deeperItems() {
  const { game, move, still } = current();
  if (!move && (game.drawn || (game.winner && !game.resigned))) return [];
  const rollOutMove = () => rollOut(still.position_id, move?.illegal ? null : move?.steps);
  const missed = isMissedDouble(entryAt(at));
  const decision = missed ? withRoll(still.position_id, "") : still.position_id;
  const alsoPlayed = missed && entryAt(at)?.checker;
  return [
    [tr("Roll out"), missed ? () => rollOut(decision) : rollOutMove],
    [tr("Play from here"), () => playFromHere(decision)],
    alsoPlayed && [tr("Roll out the checker play"), rollOutMove],
    alsoPlayed && [tr("Play from after the roll"), () => playFromHere(still.position_id)],
  ];
}
attachMenu(byId("more"), () => [
  [tr("Note"), () => myNote.edit()],
  ...deeperItems(),
  [
    tr("Copy a link to this move"),
    () => copyText(`${boot.club.invite.base}${location.pathname}#${stops[at].game + 1}.${stops[at].move + 1}`),
  ],
  [tr("Copy link to this position"), () => copyPositionLink(current().still.position_id)],
  current().move && [tr("Add to my drills"), () => addDrill(current().still.position_id)],
  entryAt(at)?.dice &&
    entryAt(at)?.cube && [tr("Add the cube decision to my drills"), () => addDrill(current().still.position_id, true)],
  [
    current().still.xgid ? tr("Copy the XGID") : tr("Copy the position as text"),
    () => copyText(current().still.position_id),
  ],
  ...(features.includes("match_file") ? ["mat", "sgf"] : ["txt"]).map(
    (format) =>
      /** @type {import("../widgets/ui/menu.js").Item} */ (
        table && [
          tr("Download as .{format}", { format }),
          () => location.assign(`/api/tables/${table.id}/export?format=${format}`),
        ]
      ),
  ),
  table && [tr("Back to the table"), () => location.assign(`/t/${table.id}`)],
  [tr("Rotate"), rotate],
  [tr("Change colours"), openColours],
  ...shared.items(),
  [tr("Keyboard"), showKeys],
]);

fill(
  byId("file-note-list"),
  replay.notes.map((text) => h("li", {}, text)),
);
if (boot.upload && !you) askMyName(byId("my-name"), storedNames);
byId("file-notes").hidden = !replay.notes.length;

const reviewWanted = new URLSearchParams(location.search).has("review");
document.title = dotted(
  pairText(replay.players.white, replay.players.orange),
  VARIANT_NAMES[replay.variant],
  boot.club.name,
);
goToLink();
if (reviewWanted || boot.review) showTab("review");
awaitReview(boot.review, table, reviewWanted, showReview);
