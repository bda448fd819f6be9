// The refereed table's page: it connects each control to the client.

import { boot } from "../lib/api.js";
import { byId } from "../lib/dom.js";
import { prefs } from "../lib/prefs.js";
import { sentences } from "../lib/words.js";
import { listenToBoard } from "../widgets/moving/mover.js";
import { boardControls, onClick, wireMoveStyle } from "../widgets/site/controls.js";
import { namesAt } from "../widgets/tables/seats.js";
import { wireAnswers } from "./answers.js";
import { board } from "./board.js";
import { TableClient } from "./client.js";
import { askForHint } from "./coach.js";
import { concede } from "./concede.js";
import { openHand } from "./core/decision.js";
import { gameText } from "./core/narration.js";
import { hasMoreToShow, mayCatchUp } from "./core/playback.js";
import { wireKeysAndMenu } from "./keys-and-menu.js";
import { wireNext } from "./next-table.js";
import { showResult } from "./overlay.js";

const client = new TableClient();
/** @param {import("../widgets/moving/hand.js").Gesture} gesture */
const onGesture = (gesture) => client.dispatch({ type: "gesture", gesture });
/**
 * Whether the last press skipped ahead to my roll. With one-click moves it must not also play dice that I have not
 * seen.
 */
let diceUnseen = false;

listenToBoard(
  board,
  () => openHand(client.state),
  (gesture) =>
    (diceUnseen && prefs.oneClick && gesture.type === "tap" && !gesture.touch?.keyboard) || onGesture(gesture),
);
board.gestures.press = (nearCube) => {
  const skips = mayCatchUp(client.state);
  diceUnseen = skips && hasMoreToShow(client.state);
  if (skips) client.dispatch({ type: "catchUp" });
  if (nearCube) client.dispatch({ type: "wait" });
  return skips;
};
board.gestures.tapDice = () => client.dispatch({ type: "dice" });
byId("answers").addEventListener("pointerdown", () => client.dispatch({ type: "catchUp" }));
document.addEventListener("ignoredpress", () => client.dispatch({ type: "wait" }));
wireAnswers((answer) => client.dispatch({ type: "answer", answer }));
wireNext(client);
wireMoveStyle();
onClick("ok", () => client.dispatch({ type: "ok" }));
onClick("reset", () => onGesture({ type: "reset" }));
onClick("hint", () => askForHint(client));
onClick("race", () => client.dispatch({ type: "toggleRace" }));
onClick("give-up", () => concede(client, "askGiveUp"));
onClick("show-result", showResult);

const shared = boardControls(board, () => ({
  viewer: client.state.shown.you ?? "white",
  names: namesAt(client.state.shown.table),
  more: sentences(gameText(client.state.shown.table), byId("status").textContent),
}));
wireKeysAndMenu(client, shared);

if (boot.frame?.table.terms.own_dice) import("./own-dice.js").then(({ wireOwnDice }) => wireOwnDice(client));

const pairing = boot.frame?.table.pairing;
if (pairing) import("./pairing-cards.js").then(({ nameTournament }) => nameTournament(pairing));
