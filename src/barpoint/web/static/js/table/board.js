// The board of the refereed table's page.

import { boot } from "../lib/api.js";
import { byId } from "../lib/dom.js";
import { myBoard } from "../widgets/site/my-board.js";

export const board = myBoard(byId("board"), { numbers: boot.frame?.you ?? "white" });
