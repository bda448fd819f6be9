// The page of a position whose game has no XGID: its board, the engine's opinion, and the legal plays of a roll.

import { diceOf, other, pips, SEATS, sidesOf } from "../board/sides.js";
import { boot, ensureMe, get, post } from "../lib/api.js";
import { button, byId, fill, formById, h, inputById, set, swatch } from "../lib/dom.js";
import { isolated, tr, trn } from "../lib/messages.js";
import { viewFrom } from "../lib/orientation.js";
import { attempt, copyText } from "../lib/tell.js";
import { pipsText, SIDE_NAMES } from "../lib/words.js";
import { addDrill } from "../widgets/analysis/add-drill.js";
import { analyse, awaitsTake, positionPath, withRoll } from "../widgets/analysis/analyse.js";
import { playFromHere, rollOut } from "../widgets/analysis/deeper.js";
import { copyPositionLink } from "../widgets/analysis/position-link.js";
import { analysisView } from "../widgets/analysis/verdicts.js";
import { noteBehind } from "../widgets/notes/note.js";
import { sharePosition } from "../widgets/notes/sharing.js";
import { boardControls, onClick, rotate } from "../widgets/site/controls.js";
import { myBoard } from "../widgets/site/my-board.js";
import { onSubmit } from "../widgets/ui/forms.js";
import { attachMenu } from "../widgets/ui/menu.js";
import { Questions } from "./questions.js";

const position = /** @type {PositionReply} */ (boot.position);
const { position_id: id, turn, dice, cube } = position;
const you = SEATS.find((seat) => seat === new URLSearchParams(location.search).get("side"));
const sides = sidesOf(position.board, position);
const roll = dice ? [...dice].sort().reverse().join("") : "";
viewFrom(you);
const board = myBoard(byId("board"));
/** @type {Step[] | null} */
let picked = null;

function draw() {
  board.numberFor(turn);
  board.show({
    sides,
    mover: turn,
    dice: dice ? diceOf(turn, dice) : [],
    cube: cube && awaitsTake(id) ? { ...cube, value: 2 * cube.value, offeredTo: other(turn) } : cube,
    arrows: picked ? [{ steps: picked, style: "plain" }] : [],
  });
  const counts = SEATS.map((seat) => h("span", {}, swatch(seat), pipsText(pips(sides[seat]))));
  fill(byId("pips"), counts);
}

/** The play that the visitor chose from the list, to be rated with the best. @type {Step[] | null} */
let own = null;

/** @type {Questions<Analysis>} */
const questions = new Questions(
  (key) => ensureMe().then(() => post("/analysis", JSON.parse(key))),
  ({ answer: analysis, failure }) => {
    const again = [h("p", {}, failure?.message), button(tr("Try again"), ask)];
    set(fill(byId("answer"), analysis ? analysisView(analysis, show) : again), { "aria-busy": null });
    if (analysis?.plays.length && !own) show(analysis.plays[0]);
  },
);

function ask() {
  set(byId("answer"), { "aria-busy": true });
  questions.ask(JSON.stringify({ id, steps: own }), 0);
}

/** @param {{steps: Step[]}} play */
function show({ steps }) {
  picked = steps;
  draw();
}

async function listPlays() {
  /** @type {Api["LegalPlays"]} */
  const { plays } = await get(`/plays?position=${encodeURIComponent(id)}&dice=${roll}`);
  const onward = h("a", { class: "button", hidden: true }, tr("Open the position after this play"));
  /** @param {number} index */
  function pick(index) {
    own = plays[index].steps;
    for (const [place, each] of choices.entries()) set(each, { "aria-pressed": place === index });
    set(onward, { href: positionPath(plays[index].after, you) }).hidden = false;
    show(plays[index]);
    ask();
  }
  const choices = plays.map(({ notation }, index) =>
    button(isolated(notation), () => pick(index), { "aria-pressed": false }),
  );
  const count = trn("{count} legal play", "{count} legal plays", plays.length);
  fill(
    byId("legal"),
    h("p", {}, plays.length ? count : tr("This roll cannot be played.")),
    h("div", { class: "plays" }, choices),
    onward,
  );
}

const showRoll = () => Object.assign(inputById("roll"), { value: roll });
byId("roll").addEventListener("change", () => analyse(withRoll(id, inputById("roll").value), you));
// After Back, the browser restores the roll that was chosen to leave this page.
addEventListener("pageshow", showRoll);
showRoll();
onSubmit(formById("load-form"), async ({ id: text }) =>
  analyse((await get(`/position?id=${encodeURIComponent(text)}`)).position_id, you),
);
noteBehind(byId("my-note")).show(id);
onClick("roll-out", () => attempt(() => rollOut(id, own)));
onClick("play-from", () => attempt(() => playFromHere(id)));
onClick("copy-text", () => copyText(id));
onClick("copy-link", () => copyPositionLink(id));
const shared = boardControls(board, () => ({ viewer: turn, names: SIDE_NAMES }));
const diagram = `/api/position.svg?id=${encodeURIComponent(id)}`;
attachMenu(byId("more"), () => [
  [tr("Add to my drills"), () => addDrill(id)],
  [tr("Share with a question"), () => sharePosition(id)],
  [tr("Save diagram"), () => h("a", { href: diagram, download: "position.svg" }).click()],
  [tr("Rotate"), rotate],
  [tr("Change colours"), shared.openColours],
  ...shared.items(),
]);
document.addEventListener("prefs", draw);
draw();
fill(byId("answer"), h("p", { class: "muted" }, tr("Thinking…")));
ask();
if (roll) attempt(listPlays);
