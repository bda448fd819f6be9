// One side's blunders in a review, played again as puzzles, with no record kept.

import { after, sidesOf } from "../board/sides.js";
import { ensureMe, get, post } from "../lib/api.js";
import { byId } from "../lib/dom.js";
import { tr } from "../lib/messages.js";
import { attempt, note } from "../lib/tell.js";
import { dotted } from "../lib/words.js";
import { presentPuzzle, standingText, wirePuzzleBoard } from "../widgets/analysis/puzzle-board.js";

const ERROR = 0.02;

/** Fetch one seat's moves from a review. The address names both. */
async function loadMoves() {
  const query = new URLSearchParams(location.search);
  const id = encodeURIComponent(query.get("review") ?? "");
  /** @type {[Review, Replay]} */
  const [{ result }, { games, max_points }] = await Promise.all([get(`/reviews/${id}`), get(`/reviews/${id}/replay`)]);
  return (result?.games ?? [])
    .flatMap((entries, game) =>
      entries.map((entry, move) => ({
        link: `/reviews/${id}#${game + 1}.${move + 1}`,
        place: `${game + 1}.${move + 1}`,
        xgid: games[game].moves[move].position_id,
        max_points,
        entry,
      })),
    )
    .filter(({ entry }) => entry.seat === query.get("seat"));
}

const moves = await loadMoves().catch((refusal) => {
  note(refusal.message);
  return [];
});
const puzzles = moves.flatMap((move) =>
  /** @type {const} */ (["cube", "checker"])
    .filter((kind) => move.entry[kind]?.verdict === "blunder")
    .map((kind) => ({ ...move, kind, hash: `#${move.place}.${kind}` })),
);
byId(puzzles.length ? "table" : "nothing").hidden = false;

/** The puzzle that was last asked for. */
let wanted = 0;

/** @param {PositionReply} position @param {RatedPlay[]} listed @param {Step[]} steps */
async function rate(position, listed, steps) {
  const { board, turn, position_id, max_points } = position;
  /** @param {Step[]} made */
  const resultOf = (made) => JSON.stringify(after(sidesOf(board, position), turn, made));
  const known = listed.find((play) => resultOf(play.steps) === resultOf(steps));
  if (known) return { loss: known.loss, repeated: known.played, plays: listed };
  await ensureMe();
  /** @type {Analysis} */
  const { plays } = await post("/analysis", { id: position_id, steps, max_points });
  return { loss: plays.find(({ played }) => played)?.loss ?? 0, repeated: false, plays };
}

/** @param {number} index */
async function show(index) {
  const asked = (index + puzzles.length) % puzzles.length;
  wanted = asked;
  const { xgid, max_points, entry, kind, link, hash } = puzzles[asked];
  /** @type {PositionReply} */
  const named = await get(`/position?id=${encodeURIComponent(xgid)}`);
  if (asked !== wanted) return;
  const position = { ...named, max_points };
  history.replaceState(null, "", hash);
  const plays = entry.checker?.plays ?? [];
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
  presentPuzzle({
    ...question,
    task: tr("There was a better play here. Find it."),
    link,
    async judge({ steps, choice }) {
      const rated = steps
        ? await rate(position, plays, steps)
        : { loss: (choice && cube?.losses?.[choice]) ?? null, repeated: false, plays };
      return { ...rated, right: rated.loss !== null && rated.loss <= ERROR, cube: cube?.decision ?? null };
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
