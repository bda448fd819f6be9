// Learn from my mistakes: blunders played again as puzzles, with no record kept.

import { after, sidesOf } from "../board/sides.js";
import { boot, ensureMe, get, post } from "../lib/api.js";
import { byId } from "../lib/dom.js";
import { tr } from "../lib/messages.js";
import { attempt, note } from "../lib/tell.js";
import { dotted } from "../lib/words.js";
import { pose, standingText, wirePuzzleBoard } from "../widgets/analysis/puzzle-board.js";

/** @typedef {{link: string, place: string, xgid: string, max_points: number | null, entry: Entry, table?: string}} Blunder */
/** @typedef {{puzzles: (Blunder & {table: string, game: number, move: number})[]}} Listed */

const ERROR = 0.02;

/** One review's blunders if the address names it, or else mine from all my reviewed tables. @returns {Promise<Blunder[]>} */
async function loadBlunders() {
  const query = new URLSearchParams(location.search);
  const id = encodeURIComponent(query.get("review") ?? "");
  if (id) {
    /** @type {[Review, Replay]} */
    const [{ result }, { games, max_points }] = await Promise.all([
      get(`/reviews/${id}`),
      get(`/reviews/${id}/replay`),
    ]);
    return (result?.games ?? [])
      .flatMap((entries, game) =>
        entries.map((entry, move) => ({
          link: `/reviews/${id}#${game + 1}.${move + 1}`,
          place: `${game + 1}.${move + 1}`,
          xgid: games[game].moves[move].xgid,
          max_points,
          entry,
        })),
      )
      .filter(({ entry }) => entry.seat === query.get("seat"));
  }
  return boot.me ? mine("brief=true") : [];
}

/** @param {string} query @returns {Promise<Blunder[]>} */
async function mine(query) {
  /** @type {Listed} */
  const { puzzles } = await get(`/me/puzzles?${query}`);
  return puzzles.map(({ game, move, ...blunder }) => ({
    ...blunder,
    link: `/t/${blunder.table}/replay?review#${game + 1}.${move + 1}`,
    place: `${blunder.table}.${game + 1}.${move + 1}`,
  }));
}

/** @type {Map<string, Blunder[]>} */
const wholeByTable = new Map();

/** My list comes without plays, which are fetched a table at a time. @param {Blunder} blunder */
async function playsOf({ table, place, entry }) {
  if (!table || !entry.checker) return entry.checker?.plays ?? [];
  const whole = wholeByTable.get(table) ?? (await mine(`table=${table}`));
  wholeByTable.set(table, whole);
  return whole.find((each) => each.place === place)?.entry.checker?.plays ?? [];
}

const blunders = await loadBlunders().catch((refusal) => {
  note(refusal.message);
  return [];
});
const puzzles = blunders.flatMap((blunder) =>
  /** @type {const} */ (["cube", "checker"])
    .filter((kind) => blunder.entry[kind]?.verdict === "blunder")
    .map((kind) => ({ ...blunder, kind, hash: `#${blunder.place}.${kind}` })),
);
byId(puzzles.length ? "table" : "nothing").hidden = false;

/** The puzzle that was last asked for. */
let wanted = 0;

/** @param {PositionReply} position @param {RatedPlay[]} listed @param {Step[]} steps */
async function rate({ board, turn, xgid, max_points }, listed, steps) {
  /** @param {Step[]} made */
  const resultOf = (made) => JSON.stringify(after(sidesOf(board), turn, made));
  const known = listed.find((play) => resultOf(play.steps) === resultOf(steps));
  if (known) return { loss: known.loss, repeated: known.played };
  await ensureMe();
  /** @type {Analysis} */
  const { plays } = await post("/analysis", { id: xgid, steps, max_points });
  return { loss: plays.find(({ played }) => played)?.loss ?? 0, repeated: false };
}

/** @param {number} index */
async function show(index) {
  const asked = (index + puzzles.length) % puzzles.length;
  wanted = asked;
  const { xgid, max_points, entry, kind, link, hash } = puzzles[asked];
  /** @type {[PositionReply, RatedPlay[]]} */
  const [named, plays] = await Promise.all([get(`/position?id=${encodeURIComponent(xgid)}`), playsOf(puzzles[asked])]);
  if (asked !== wanted) return;
  const position = { ...named, max_points };
  // By name, since each new review changes the puzzles' numbers.
  history.replaceState(null, "", hash);
  const cube = kind === "cube" ? entry.cube : null;
  const question = {
    position,
    seat: entry.seat,
    choices: /** @type {CubeChoice[]} */ (Object.keys(cube?.losses ?? {})),
  };
  byId("terms").textContent = dotted(
    tr("Puzzle {number} of {total}", { number: asked + 1, total: puzzles.length }),
    standingText(question),
  );
  pose({
    ...question,
    task: tr("You blundered here. Find a better play."),
    link,
    async judge({ steps, choice }) {
      const { loss, repeated } = steps
        ? await rate(position, plays, steps)
        : { loss: (choice && cube?.losses?.[choice]) ?? null, repeated: false };
      return { right: loss !== null && loss <= ERROR, loss, repeated, plays, cube: cube?.decision ?? null };
    },
  });
}

/** @param {number} index */
const go = (index) => puzzles.length && attempt(() => show(index));

function goToLink() {
  const linked = puzzles.findIndex(({ hash }) => hash === location.hash);
  go(Math.max(0, linked));
}

wirePuzzleBoard({ next: () => go(wanted + 1), previous: () => go(wanted - 1) });
addEventListener("hashchange", goToLink);
goToLink();
