// A shared position's page.

import { diceOf, other, pips, SEATS, sidesOf } from "../board/sides.js";
import { boot } from "../lib/api.js";
import { byId, fill, h, swatch } from "../lib/dom.js";
import { attempt } from "../lib/tell.js";
import { dotted, pipsText } from "../lib/words.js";
import { addDrill } from "../widgets/analysis/add-drill.js";
import { analyse } from "../widgets/analysis/analyse.js";
import { playFromHere, rollOut } from "../widgets/analysis/deeper.js";
import { copyPositionLink } from "../widgets/analysis/position-link.js";
import { myBoard, UPRIGHT } from "../widgets/site/my-board.js";

const { board, cube, dice, turn, position_id: xgid } = /** @type {PositionReply} */ (boot.position);
const sides = sidesOf(board);

myBoard(byId("board"), { numbers: turn, ...UPRIGHT }).show({
  sides,
  dice: dice ? diceOf(turn, dice) : [],
  cube: cube && xgid.includes(":D:") ? { ...cube, value: 2 * cube.value, offeredTo: other(turn) } : cube,
});
fill(
  byId("pips"),
  SEATS.map((seat) => h("span", {}, swatch(seat), pipsText(pips(sides[seat])))),
);
document.title = dotted(document.querySelector("h1")?.textContent, boot.club.name);
byId("analyse").addEventListener("click", () => attempt(() => analyse(xgid)));
byId("roll-out").addEventListener("click", () => attempt(() => rollOut(xgid)));
byId("play-from").addEventListener("click", () => attempt(() => playFromHere(xgid)));
byId("add-drill").addEventListener("click", () => addDrill(xgid));
byId("copy-link").addEventListener("click", () => copyPositionLink(xgid));
