// Learn to play: small live boards. The server's step graph referees them as it does a game.

import { BAR, OFF, sidesOf } from "../board/sides.js";
import { get, openTable } from "../lib/api.js";
import { button, byId, fill } from "../lib/dom.js";
import { tr } from "../lib/messages.js";
import { startTutor } from "../lib/prefs.js";
import { attempt } from "../lib/tell.js";
import { Mover } from "../widgets/moving/mover.js";
import { Turn } from "../widgets/moving/turn.js";
import { missing } from "../widgets/moving/turn-words.js";
import { onClick, wireMoveStyle } from "../widgets/site/controls.js";
import { myBoard, UPRIGHT } from "../widgets/site/my-board.js";
import { BOARD_KEYS, listenForKeys, undoKey } from "../widgets/ui/keys.js";

/** @type {Record<string, {xgid: string, praise: (sides: Sides) => string}>} */
const LESSONS = {
  move: {
    xgid: "-b----E-C---eE---c-e----B-:0:0:1:31:0:0:0:0:10",
    praise: ({ white }) =>
      white[5] === 2
        ? tr("That is the play experts make: two checkers on the 5-point hold it.")
        : tr("That is a legal play. Now try again, and bring two checkers together on the 5-point."),
  },
  hit: {
    xgid: "-b----E-C-a-dE---c-e----B-:0:0:1:63:0:0:0:0:10",
    praise: ({ orange }) =>
      orange[BAR]
        ? tr("A hit! That checker must start all over again.")
        : tr("Legal, but the blot got away. Try again: it is three points from your 13."),
  },
  enter: {
    xgid: "-b----E-C---eE---c-cb---AA:0:0:1:63:0:0:0:0:10",
    praise: () => tr("You are back in the game. The 6 was blocked, so the 3 had to enter."),
  },
  off: {
    xgid: "-BBAB-A------------bbbb---:0:0:1:65:0:0:0:0:10",
    praise: ({ white }) =>
      white[OFF] === 9
        ? tr("Two more off. With nothing higher left, the 5 took one from the 4-point.")
        : tr("Legal, but you could take two off. Try again, starting with the 6."),
  },
};

const CUBE_XGID = "-A------------------a--a--:0:0:-1:00:0:0:0:0:10";
const CUBE_ANSWERS = [
  {
    label: tr("Take"),
    cube: /** @type {const} */ ({ value: 2, owner: "white" }),
    text: tr(
      "Right. Your opponent misses with 17 of the 36 rolls, and then you win 2. On average you lose 0.11 instead of 1. The cube is yours now: only you may double next.",
    ),
  },
  {
    label: tr("Pass"),
    cube: { value: 1, owner: null },
    text: tr(
      "That loses 1 for certain. Your opponent misses with 17 of the 36 rolls, so this is an easy take: take whenever you win about one game in four.",
    ),
  },
];

/** @param {string} xgid @returns {Promise<PositionReply>} */
const position = (xgid) => get(`/position?id=XGID=${xgid}`);

/** @param {string} name of the lesson @param {string} text @param {boolean} done */
function say(name, text, done) {
  if (done) startTutor();
  byId(`${name}-says`).textContent = text;
  byId(`${name}-lesson`).classList.toggle("done", done);
  byId(`${name}-next`).classList.toggle("primary", done);
}

/** The mover of the lesson that was last touched, which Ctrl-Z acts on. @type {Mover | undefined} */
let lastUsed;

/** @param {string} name */
async function playLesson(name) {
  const { xgid, praise } = LESSONS[name];
  const { board: start, dice, graph } = await position(xgid);
  if (!dice || !graph) return;
  const board = myBoard(byId(`${name}-board`), { ...UPRIGHT, arrows: name === "move" });
  const fresh = new Turn(sidesOf(start), "white", dice, graph);
  let said = "";
  const draw = () => {
    const turn = mover.turn ?? fresh;
    board.show({ sides: turn.start, ...mover.marks });
    const text = said || (turn.complete ? praise(turn.sides) : missing(turn));
    say(name, text, turn.complete);
  };
  const mover = new Mover(board, draw, (text) => {
    said = text;
    draw();
  });
  mover.begin(fresh);
  board.gestures.press = () => {
    lastUsed = mover;
    return false;
  };
  onClick(`${name}-again`, () => mover.reset());
  draw();
}

async function cubeLesson() {
  const sides = sidesOf((await position(CUBE_XGID)).board);
  const board = myBoard(byId("cube-board"), UPRIGHT);
  const offer = () => {
    board.show({ sides, cube: { value: 2, owner: null, offeredTo: "white" } });
    say("cube", tr("Your opponent doubles. Do you take or pass?"), false);
    fill(
      byId("cube-answers"),
      CUBE_ANSWERS.map((choice) => button(choice.label, () => answer(choice))),
    );
  };
  /** @param {(typeof CUBE_ANSWERS)[number]} choice */
  const answer = ({ cube, text }) => {
    board.show({ sides, cube });
    say("cube", text, true);
    fill(byId("cube-answers"));
  };
  onClick("cube-again", offer);
  offer();
}

wireMoveStyle(() => {});
listenForKeys([...BOARD_KEYS, undoKey(() => lastUsed?.undo())]);
byId("first-game").addEventListener("click", startTutor);
onClick("first-game", () => attempt(() => openTable({ computer: 1 })));
attempt(() => Promise.all([...Object.keys(LESSONS).map(playLesson), cubeLesson()]));
