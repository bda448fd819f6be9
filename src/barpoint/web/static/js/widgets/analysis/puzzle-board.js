// The board on which a puzzle is shown and answered, with its controls. The page that uses it judges the answers.

import { diceOf, other, sidesOf } from "../../board/sides.js";
import { button, byId, fill, formById, inputById, set, swatch } from "../../lib/dom.js";
import { tr } from "../../lib/messages.js";
import { viewFrom } from "../../lib/orientation.js";
import { attempt, note } from "../../lib/tell.js";
import { commaList, decimal, VARIANT_NAMES } from "../../lib/words.js";
import { Mover } from "../moving/mover.js";
import { Turn } from "../moving/turn.js";
import { missing } from "../moving/turn-words.js";
import { typePlay } from "../moving/typed.js";
import { onClick, wireMoveStyle } from "../site/controls.js";
import { myBoard } from "../site/my-board.js";
import { BOARD_KEYS, listenForKeys, undoKey } from "../ui/keys.js";
import { puzzleReason } from "./reason.js";
import { cubeTable, playsTable, rulesText } from "./verdicts.js";

/**
 * @typedef {{steps?: Step[], choice?: CubeChoice}} Answer with neither, the player gives up
 * @typedef {Pick<Api["DrillResult"], "right" | "loss" | "repeated" | "plays" | "cube">} Outcome
 * @typedef {Pick<Api["Drill"], "position" | "seat" | "choices">} Question
 * @typedef {Question & {task: string, link: string | null, judge: (answer: Answer) => Promise<Outcome>}} Puzzle
 *   `task` is said when there is a roll to play
 */

/** @type {[CubeChoice, string][]} */
const CUBE_CHOICES = [
  ["double", tr("Double")],
  ["no_double", tr("Roll")],
  ["take", tr("Take")],
  ["pass", tr("Pass")],
  ["beaver", tr("Beaver")],
];

const board = myBoard(byId("board"));
const mover = new Mover(board, draw);
const typed = inputById("play-text");
/** @type {Puzzle} */
let puzzle;
/** @type {Scene} */
let scene = board.scene;
/** The puzzle whose answer is being judged. @type {Puzzle | null} */
let judging = null;

function draw() {
  board.show({ ...scene, ...mover.marks });
  set(byId("ok"), { disabled: !mover.turn, class: mover.turn?.complete ? "primary" : null });
  set(byId("reset"), { disabled: Boolean(mover.turn && !mover.turn.made.length) });
  // A disabled field would keep the focus, and swallow the keys.
  if (!mover.turn) typed.blur();
  typed.disabled = !mover.turn;
}

/** @param {string} text @param {"right" | "wrong"} [tone] */
function say(text, tone) {
  fill(set(byId("status"), { class: tone }), swatch(puzzle.seat), text);
}

/** Describe the rules and the score, from the side of the player who must decide. @param {Question} question */
export function standingText({ position, seat }) {
  const { length, score, crawford } = position;
  const standing = length && tr("you {mine}, opponent {theirs}", { mine: score[seat], theirs: score[other(seat)] });
  return commaList([VARIANT_NAMES[position.variant], rulesText(position), standing, crawford && tr("Crawford")]);
}

/** @param {Puzzle} puzzle */
function taskOf({ choices, task }) {
  if (choices.includes("beaver")) return tr("Take, pass or beaver?");
  if (choices.includes("take")) return tr("Take or pass?");
  return choices.length ? tr("Double or roll?") : task;
}

/** Put a puzzle on the board. @param {Puzzle} next */
export function presentPuzzle(next) {
  // A copy, so that an answer that is still on its way is known to be stale.
  puzzle = { ...next };
  const { position, seat, choices, link } = puzzle;
  const { cube, dice, graph } = position;
  const answering = choices.includes("take");
  fill(byId("solution"));
  fill(byId("reason"));
  typed.value = "";
  set(byId("in-game"), { href: link, "aria-disabled": !link });
  scene = {
    sides: sidesOf(position.board, position),
    cube: cube && answering ? { ...cube, value: 2 * cube.value, offeredTo: seat } : cube,
  };
  viewFrom(seat);
  board.numberFor(seat);
  mover.begin(!choices.length && dice && graph ? new Turn(scene.sides, seat, dice, graph) : null);
  fill(board.slots.white);
  fill(board.slots.orange);
  const offered = CUBE_CHOICES.filter(([choice]) => choices.includes(choice));
  fill(
    board.slots[answering === (seat === "white") ? "orange" : "white"],
    offered.map(([choice, label]) => button(label, () => submit({ choice }))),
  );
  say(taskOf(puzzle));
  draw();
}

/** @param {Answer} answer */
async function submit(answer) {
  const asked = puzzle;
  if (!asked || judging === asked) return;
  judging = asked;
  mover.locked = true;
  say(tr("Checking…"));
  await attempt(async () => {
    try {
      const outcome = await asked.judge(answer);
      const reason = await puzzleReason(asked, answer, outcome);
      if (asked !== puzzle) return;
      mover.locked = false;
      fill(byId("reason"), reason);
      conclude(answer, outcome);
    } catch (refusal) {
      if (asked === puzzle) {
        mover.locked = false;
        say(taskOf(puzzle));
      }
      throw refusal;
    } finally {
      if (judging === asked) judging = null;
    }
  });
}

/** @param {Answer} answer @param {Outcome} outcome */
function conclude({ steps }, outcome) {
  const { right, loss, repeated } = outcome;
  const cost = { loss: decimal(loss ?? 0, 3) };
  if (loss === null) say(tr("Here is the answer. Reset tries the puzzle again."));
  else if (!steps) say(right ? tr("Right!") : tr("No: that loses {loss}.", cost), right ? "right" : "wrong");
  else if (right)
    say(loss ? tr("Good: within {loss} of the best play.", cost) : tr("Right: that is the best play!"), "right");
  else {
    mover.reset();
    const text = repeated
      ? tr("That is what you played: it loses {loss}. Try again.", cost)
      : tr("That play loses {loss}. Try again.", cost);
    return say(text, "wrong");
  }
  reveal(outcome);
}

/** @param {Outcome} outcome */
function reveal({ plays, cube }) {
  // On a phone this is below the fold. A play's answer is on the board, which must stay in view.
  if (cube) return fill(byId("solution"), cubeTable(cube)).scrollIntoView({ block: "nearest" });
  const { seat, position } = puzzle;
  /** @param {RatedPlay} play */
  const pick = ({ steps }) => {
    const dice = position.dice ? diceOf(seat, position.dice) : [];
    scene = { ...scene, mover: seat, dice, arrows: [{ steps, style: "best" }] };
    mover.begin(null);
    draw();
  };
  fill(byId("solution"), playsTable(plays, pick));
  pick(plays[0]);
}

/** Play whatever has been typed, and submit the play if it is complete. */
function tryPlay() {
  if (!mover.turn || mover.locked) return;
  const { turn, problem } = typePlay(mover.turn, typed.value);
  if (problem) return note(problem);
  if (turn !== mover.turn) mover.handle({ type: "set", turn });
  typed.value = "";
  return turn.complete ? submit({ steps: turn.steps }) : note(missing(turn));
}

/** @param {{next: () => unknown, previous: () => unknown}} page */
export function wirePuzzleBoard({ next, previous }) {
  const again = () => (mover.turn ? mover.reset() : puzzle && presentPuzzle(puzzle));
  const giveUp = () => submit({});
  board.gestures.tapDice = () => mover.swapDice() || tryPlay();
  wireMoveStyle(() => mover.letGo());
  formById("play-form").addEventListener("submit", (event) => {
    event.preventDefault();
    tryPlay();
  });
  onClick("reset", again);
  onClick("reveal", giveUp);
  onClick("next", next);
  onClick("previous", previous);
  /** Wrap a key's action so that it does nothing while the board is hidden. @param {() => unknown} run */
  const shown = (run) => () => byId("table").hidden || run();
  listenForKeys([
    {
      keys: [..."123456789b"],
      shown: "13/8 6/5",
      does: tr("Just type a play. Enter tries it"),
      run: () => typed.focus(),
    },
    ...BOARD_KEYS,
    { keys: ["o"], does: tr("OK: try this play"), run: shown(tryPlay) },
    undoKey(() => mover.undo()),
    { keys: ["x"], does: tr("Reset"), run: again },
    { keys: ["h"], does: tr("Show me"), run: shown(giveUp) },
    { keys: ["n"], does: tr("Next puzzle"), run: next },
    { keys: ["p"], does: tr("Previous puzzle"), run: previous },
  ]);
}
