// The board, and my turn as the page found it. This runs before the rest of the table's modules have arrived,
// so that on a slow line a checker can be moved meanwhile. Whatever it imports delays that.

import { sidesOf } from "../board/sides.js";
import { boot } from "../lib/api.js";
import { byId, set } from "../lib/dom.js";
import { viewFrom } from "../lib/orientation.js";
import { recall } from "../lib/storage.js";
import { Mover } from "../widgets/mover.js";
import { myBoard } from "../widgets/my-board.js";
import { ownSeat } from "../widgets/seats.js";
import { Turn } from "../widgets/turn.js";
import { turnControls } from "./one-device.js";

/** The same throughout a turn, which `seq` is not: a give-up that is denied changes that. @param {Table} table */
export const turnKey = ({ board, dice, match }) => JSON.stringify([board, dice, match?.game]);

/** With the steps that were made before a reload. @param {Table} table @param {Seat} you @param {Dice} dice @param {GraphNode[]} graph */
export function resumedTurn(table, you, dice, graph) {
  const turn = new Turn(sidesOf(table.board), you, dice, graph);
  const kept = recall(`steps.${table.id}`, "sessionStorage");
  if (kept?.key === turnKey(table)) turn.restore(kept.made);
  return turn;
}

const { table, you, graph } = /** @type {TableFrame<GameEvent>} */ (boot.frame);
const draw = () => board.show({ sides: sidesOf(table.board), cube: table.cube, ...mover.marks });

set(byId("table"), { "data-seated": Boolean(you) });
viewFrom(ownSeat(table, you));
turnControls(table, you);
export const board = myBoard(byId("board"), { numbers: you ?? "white" });
/** @type {Mover} */
export const mover = new Mover(board, draw);
if (you && graph && table.dice) mover.begin(resumedTurn(table, you, table.dice, graph));
draw();
