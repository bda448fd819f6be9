// The analysis page: a position to set up or paste, and the engine's answer to it.

import { diceOf, OPENING, other, pips, SEATS } from "../board/sides.js";
import { boot, get } from "../lib/api.js";
import { byId, fill, h, inputById, set, swatch } from "../lib/dom.js";
import { tr, trc } from "../lib/messages.js";
import { viewFrom } from "../lib/orientation.js";
import { attempt, copyText } from "../lib/tell.js";
import { dotted, pipsText, plainDigits, SIDE_NAMES } from "../lib/words.js";
import { addDrill } from "../widgets/analysis/add-drill.js";
import { playFromHere, rollOut } from "../widgets/analysis/deeper.js";
import { copyPositionLink } from "../widgets/analysis/position-link.js";
import { rulesText } from "../widgets/analysis/verdicts.js";
import { noteBehind } from "../widgets/notes/note.js";
import { sharePosition } from "../widgets/notes/sharing.js";
import { boardControls, onClick, rotate } from "../widgets/site/controls.js";
import { myBoard } from "../widgets/site/my-board.js";
import { BOARD_KEYS, listenForKeys } from "../widgets/ui/keys.js";
import { attachMenu } from "../widgets/ui/menu.js";
import "../widgets/ui/tabs.js";
import { answer, stepInto } from "./answer.js";
import { canGoBack, current, edit, goTo, withPosition, you } from "./current.js";
import { Editor } from "./editor.js";
import "./scores.js";
import { BEFORE_ROLL, changed, DOUBLED, diceIn, EMPTY, rollOf } from "./setup.js";
import { pickRoll, setRoll } from "./terms.js";

viewFrom(you);
const board = myBoard(byId("board"));
const myNote = noteBehind(byId("my-note"));
const editor = new Editor(board, drawBoard);

function drawBoard() {
  const { sides, turn, roll, cube, owner, limit, crawford, length } = current.setup;
  const [dice, { selected }] = [diceIn(current.setup), editor];
  const offered = roll === DOUBLED && { value: 2 * cube, owner, offeredTo: other(turn) };
  board.numberFor(turn);
  board.show({
    sides,
    mover: selected?.colour ?? turn,
    selected: selected?.point,
    // Blank dice show who is on roll, and can be tapped.
    dice: dice ? diceOf(turn, dice) : offered ? [] : [0, 1].map(() => ({ face: null, colour: turn, half: turn })),
    cube: offered || (limit > 1 && !crawford && length !== 1 ? { value: cube, owner } : null),
    arrows: answer.play && !selected ? [{ steps: answer.play.steps, style: "best" }] : [],
  });
}

function question() {
  const { turn, roll } = current.setup;
  const [name, dice] = [SIDE_NAMES[turn], diceIn(current.setup)];
  if (roll === DOUBLED) return tr("{name} doubles. Take or pass?", { name });
  return dice ? tr("{name} to play {dice}", { name, dice: dice.join("-") }) : tr("{name} on roll", { name });
}

/** @param {Seat} seat */
function standing(seat) {
  const { sides, length, score } = current.setup;
  const name = seat === you ? tr("{name} (you)", { name: SIDE_NAMES[seat] }) : SIDE_NAMES[seat];
  const away = length && tr("{count}-away", { count: length - score[seat] });
  return h("span", {}, swatch(seat), h("b", {}, name), " ", dotted(pipsText(pips(sides[seat])), away));
}

function draw() {
  const { setup, xgid } = current;
  const rules = rulesText({ ...setup, max_cube: setup.limit, max_points: null });
  editor.selected = null;
  drawBoard();
  byId("asked").textContent = question();
  byId("rules").textContent = dotted(rules, setup.crawford && tr("Crawford game"));
  fill(byId("pips"), SEATS.map(standing));
  inputById("xgid").value = xgid;
  myNote.show(xgid);
  set(byId("back"), { disabled: !canGoBack() });
  document.title = dotted(question(), boot.club.name);
}

/** Go back, but not off the page. */
const back = () => canGoBack() && history.back();
const playPicked = () => answer.play && stepInto(answer.play.steps);
const changeTurn = () => edit({ turn: other(current.setup.turn) });

function clear() {
  goTo(changed(current.setup, { sides: EMPTY }), "checkers");
  editor.use("white");
}

/** The first die of a roll that is being typed. @type {number | null} */
let typed = null;

/** @param {number} face */
function typeDie(face) {
  if (typed) setRoll(rollOf([typed, face]));
  typed = typed ? null : face;
}

board.gestures.tapDice = pickRoll;
// A tap on the dice opens their dialog, and must not go on to click a button in it.
byId("board").addEventListener("touchend", (event) => document.querySelector("dialog[open]") && event.preventDefault());
board.gestures.tapCube = () => {
  const { owner } = current.setup;
  edit({ owner: owner === "orange" ? null : owner ? "orange" : "white" });
};
onClick("back", back);
onClick("clear", clear);
onClick("start", () => goTo(changed(current.setup, { sides: OPENING, cube: 1 })));
onClick("roll-out", () => attempt(() => rollOut(current.xgid, answer.own)));
onClick("play-from", () => attempt(() => playFromHere(current.xgid)));
onClick("add-drill", () => addDrill(current.xgid));
onClick("copy-link", () => copyPositionLink(current.xgid));
onClick("copy-xgid", () => copyText(current.xgid));

const shared = boardControls(board, () => ({ viewer: current.setup.turn, names: SIDE_NAMES }));
const showKeys = listenForKeys([
  ...BOARD_KEYS,
  { keys: [..."123456"], shown: "6 5", does: tr("Set the dice"), run: ({ key }) => typeDie(Number(plainDigits(key))) },
  { keys: ["0"], does: tr("No dice: the cube decision"), run: () => setRoll(BEFORE_ROLL) },
  { keys: ["t"], does: tr("Put the other side on roll"), run: changeTurn },
  { keys: ["p"], does: tr("Step into the play on the board"), run: playPicked },
  { keys: ["u", "ctrl+z"], does: trc("to the position before", "Back"), run: back },
  ...shared.shortcuts,
]);
const query = () => `?id=${encodeURIComponent(current.xgid)}`;
attachMenu(byId("more"), () => [
  [tr("Share with a question"), () => sharePosition(current.xgid)],
  [tr("Copy {format}", { format: "GNU ID" }), async () => copyText((await get(`/position${query()}`)).gnubg_id)],
  [tr("Save diagram"), () => h("a", { href: `/api/position.svg${query()}`, download: "position.svg" }).click()],
  [tr("Rotate"), rotate],
  [tr("Change colours"), shared.openColours],
  ...shared.items(),
  [tr("Keyboard"), showKeys],
  [tr("Lobby"), () => location.assign("/")],
]);

withPosition(draw);
document.addEventListener("prefs", draw);
document.addEventListener("answer", drawBoard);
