// The refereed table's page: it gives each control its job.

import { boot } from "../lib/api.js";
import { byId } from "../lib/dom.js";
import { faceToFace, setFaceToFace } from "../lib/facing.js";
import { tr } from "../lib/messages.js";
import { prefs, setPrefs } from "../lib/prefs.js";
import { SIDE_NAMES } from "../lib/words.js";
import { boardControls, onClick, wireMoveStyle } from "../widgets/controls.js";
import { attachMenu } from "../widgets/menu.js";
import { namesAt } from "../widgets/seats.js";
import { wireAnswers } from "./answers.js";
import { TableClient } from "./client.js";
import { concede } from "./concede.js";
import { startTyping, wireKeyboard } from "./keyboard.js";
import { wireNext } from "./next-table.js";
import { showResult } from "./overlay.js";
import { draw } from "./view.js";

/** @type {TableClient} */
const client = new TableClient(() => draw(client));
const { board, mover, seat } = client;

board.gestures.press = (nearCube) => {
  const skipped = client.catchUp();
  if (nearCube) client.stopCountdown();
  return skipped;
};
board.gestures.tapDice = () => seat.confirm();
byId("answers").addEventListener("pointerdown", () => client.catchUp());
wireAnswers((type) => seat.answer(type));
wireNext(client);
wireMoveStyle(() => mover.letGo());
onClick("ok", () => seat.confirm());
onClick("reset", () => mover.reset());
onClick("hint", () => client.hint());
onClick("give-up", () => concede(client, "askGiveUp"));
onClick("show-result", showResult);
for (const change of ["prefs", "me"]) document.addEventListener(change, client.changed);

const shared = boardControls(board, () => ({
  viewer: client.shown?.you ?? "white",
  names: client.shown ? namesAt(client.shown.table) : SIDE_NAMES,
  more: byId("status").textContent ?? "",
}));
const showKeys = wireKeyboard(client, shared.shortcuts);

attachMenu(byId("more"), () => {
  const mine = client.shown?.you ? client.shown.table : null;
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
        client.changed();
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

if (boot.frame) client.receive(boot.frame);
