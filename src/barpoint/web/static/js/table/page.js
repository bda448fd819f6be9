// The refereed table's page: it connects each control to the client.

import { boot } from "../lib/api.js";
import { byId } from "../lib/dom.js";
import { faceToFace, setFaceToFace } from "../lib/facing.js";
import { tr } from "../lib/messages.js";
import { prefs, setPrefs } from "../lib/prefs.js";
import { listenToBoard } from "../widgets/moving/mover.js";
import { boardControls, onClick, wireMoveStyle } from "../widgets/site/controls.js";
import { namesAt } from "../widgets/tables/seats.js";
import { attachMenu } from "../widgets/ui/menu.js";
import { wireAnswers } from "./answers.js";
import { board } from "./board.js";
import { TableClient } from "./client.js";
import { askForHint } from "./coach.js";
import { concede } from "./concede.js";
import { openHand } from "./core/decision.js";
import { hasMoreToShow, mayCatchUp } from "./core/playback.js";
import { startTyping, wireKeyboard } from "./keyboard.js";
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
  more: byId("status").textContent ?? "",
}));
const showKeys = wireKeyboard(client, shared.shortcuts);

attachMenu(byId("more"), () => {
  const mine = client.state.shown.you ? client.state.shown.table : null;
  const playing = mine?.status === "playing";
  return [
    Boolean(mine?.terms.computer) && [
      prefs.tutor ? tr("Turn the tutor off") : tr("Turn the tutor on"),
      () => setPrefs({ tutor: !prefs.tutor }),
    ],
    Boolean(mine?.terms.one_device) && [
      faceToFace() ? tr("Sit side by side") : tr("Sit face to face"),
      () => {
        setFaceToFace(!faceToFace());
        client.draw();
      },
    ],
    ...shared.items(),
    playing && [tr("Type a play"), startTyping],
    [tr("Keyboard"), showKeys],
    playing && Boolean(mine.match) && [tr("Resign match"), () => concede(client, "askResign")],
    pairing && [tr("Tournament"), () => location.assign(`/tournaments/${pairing.tournament}`)],
    [tr("Lobby"), () => location.assign("/")],
  ];
});

const pairing = boot.frame?.table.pairing;
if (pairing) import("./pairing-cards.js").then(({ nameTournament }) => nameTournament(pairing));
