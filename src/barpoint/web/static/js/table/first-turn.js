// The board, and my turn as the page found it. This runs before the rest of the table's modules have arrived,
// so that on a slow line a checker can be moved meanwhile. Whatever it imports delays that.

import { sidesOf } from "../board/sides.js";
import { boot } from "../lib/api.js";
import { byId, set } from "../lib/dom.js";
import { viewFrom } from "../lib/orientation.js";
import { recall } from "../lib/storage.js";
import { Mover } from "../widgets/moving/mover.js";
import { Turn } from "../widgets/moving/turn.js";
import { myBoard } from "../widgets/site/my-board.js";
import { ownSeat } from "../widgets/tables/seats.js";
import { turnKey } from "./core/subjects.js";
import { turnControls } from "./one-device.js";

const { table, you, graph } = /** @type {TableFrame<GameEvent>} */ (boot.frame);
const draw = () => board.show({ sides: sidesOf(table.board), cube: table.cube, ...mover.marks });

/** Where this tab keeps its part of the table's state. */
export const SAVED = `table.${table.id}`;
/** @type {import("./core/types.js").Saved | null} */
export const saved = recall(SAVED, "sessionStorage");

set(byId("table"), { "data-seated": Boolean(you) });
viewFrom(ownSeat(table, you));
turnControls(table, you);
export const board = myBoard(byId("board"), { numbers: you ?? "white" });
/** @type {Mover} */
export const mover = new Mover(board, draw);
if (you && graph && table.dice) {
  const made = saved?.kept?.turn === turnKey(table) ? saved.kept.made : [];
  mover.begin(new Turn(sidesOf(table.board), you, table.dice, graph).restored(made));
  mover.locked = Boolean(saved?.outbox.some(({ command }) => command.seq === table.seq));
}
draw();
