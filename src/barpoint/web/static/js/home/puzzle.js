// The daily puzzle, on the page's large board. The reply rates every legal play, so an attempt needs no request.

import { after, diceOf, OPENING, sidesOf } from "../board/sides.js";
import { get, Refusal } from "../lib/api.js";
import { byId, fill, h, set } from "../lib/dom.js";
import { tr } from "../lib/messages.js";
import { decimal, sentences } from "../lib/words.js";
import { Mover } from "../widgets/moving/mover.js";
import { Turn } from "../widgets/moving/turn.js";
import { onClick } from "../widgets/site/controls.js";
import { myBoard } from "../widgets/site/my-board.js";
import { BOARD_KEYS, listenForKeys, undoKey } from "../widgets/ui/keys.js";

const board = myBoard(byId("puzzle-board"), { seat: "white", arrows: false });

/** @param {Api["Attempt"]} play */
function verdictOn({ notation, loss, verdict, reason }) {
  if (verdict === "best") return tr("Right: {play} is best!", { play: notation });
  if (reason) return sentences(reason, tr("Try again."));
  return tr("That play loses {loss}. Try again.", { loss: decimal(loss, 3) });
}

/** @param {PositionReply} position @param {Api["Attempt"][]} plays */
function presentPuzzle({ board: start, dice, graph, cube, turn: seat }, plays) {
  if (!dice || !graph) return;
  const fresh = new Turn(sidesOf(start), seat, dice, graph);
  const task = tr("You have rolled {high}-{low}. Find the best play.", {
    high: Math.max(...dice),
    low: Math.min(...dice),
  });
  let revealed = false;

  function draw() {
    const turn = mover.turn ?? fresh;
    if (turn.made.length) revealed = false;
    const result = JSON.stringify(turn.sides);
    const made = turn.complete && plays.find(({ steps }) => JSON.stringify(after(turn.start, seat, steps)) === result);
    const arrows = revealed ? [{ steps: plays[0].steps, style: /** @type {const} */ ("best") }] : [];
    board.show({ sides: turn.start, cube, arrows, ...mover.marks });
    const text = made ? verdictOn(made) : revealed ? tr("The best play is {play}.", { play: plays[0].notation }) : task;
    const says = set(byId("puzzle-says"), { "data-verdict": made ? made.verdict : null });
    if (says.textContent !== text) says.textContent = text;
  }

  /** @param {boolean} reveal */
  function startAgain(reveal) {
    mover.reset();
    revealed = reveal;
    mover.letGo();
  }

  const mover = new Mover(board, draw);
  mover.begin(fresh);
  onClick("puzzle-again", () => startAgain(false));
  onClick("puzzle-answer", () => startAgain(true));
  listenForKeys([...BOARD_KEYS, undoKey(() => mover.undo())]);
  for (const control of byId("puzzle").querySelectorAll("button")) control.disabled = false;
  draw();
}

/** Show the opening position and a link to the lessons, for when there is no puzzle. */
function inviteToLearn() {
  board.show({ sides: OPENING, dice: diceOf("white", [3, 1]), cube: { value: 1, owner: null } });
  byId("puzzle-title").textContent = tr("New to the game?");
  fill(byId("puzzle-says"), h("a", { href: "/learn" }, tr("Learn to make your first move")));
  for (const control of byId("puzzle").querySelectorAll("button")) control.hidden = true;
}

export async function showPuzzle() {
  board.show({ sides: OPENING });
  /** @type {Api["DailyPuzzle"] | null} */
  const puzzle = await get("/puzzle").catch((error) => {
    if (!(error instanceof Refusal)) throw error;
    return null;
  });
  if (puzzle?.position) presentPuzzle(puzzle.position, puzzle.plays);
  else inviteToLearn();
}
