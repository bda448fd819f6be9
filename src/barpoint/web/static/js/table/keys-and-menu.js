// The table's keyboard shortcuts and its More menu.

import { byId } from "../lib/dom.js";
import { faceToFace, setFaceToFace } from "../lib/facing.js";
import { tr } from "../lib/messages.js";
import { prefs, setPrefs } from "../lib/prefs.js";
import { analyse } from "../widgets/analysis/analyse.js";
import { attachMenu } from "../widgets/ui/menu.js";
import { concede } from "./concede.js";
import { startTyping, wireKeyboard } from "./keyboard.js";

/**
 * @param {import("./client.js").TableClient} client
 * @param {ReturnType<typeof import("../widgets/site/controls.js").boardControls>} shared with the other boards
 */
export function wireKeysAndMenu(client, shared) {
  const showKeys = wireKeyboard(client, shared.shortcuts);

  attachMenu(byId("more"), () => {
    const mine = client.state.shown.you ? client.state.shown.table : null;
    const { pairing, status, terms, position_id } = client.state.shown.table;
    const { you } = client.state.shown;
    // Against a person, the way to the engine is the replay.
    const mayAnalyse = status === "playing" && (!you || Boolean(terms.computer) || terms.one_device);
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
      mayAnalyse && position_id
        ? [tr("Analyse"), () => analyse(position_id, terms.one_device ? undefined : you)]
        : null,
      ...shared.items(),
      playing && [tr("Type a play"), startTyping],
      [tr("Keyboard"), showKeys],
      playing && Boolean(mine.match) && [tr("Resign match"), () => concede(client, "askResign")],
      pairing && [tr("Tournament"), () => location.assign(`/tournaments/${pairing.tournament}`)],
      [tr("Lobby"), () => location.assign("/")],
    ];
  });
}
