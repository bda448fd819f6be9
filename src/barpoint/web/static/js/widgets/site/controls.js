// The controls that every page with a board shares.

import { positionText } from "../../board/sides.js";
import { boot } from "../../lib/api.js";
import { byId, h, redraw } from "../../lib/dom.js";
import { later } from "../../lib/later.js";
import { tr } from "../../lib/messages.js";
import { rotate } from "../../lib/orientation.js";
import { prefs, setPrefs, withPrefs } from "../../lib/prefs.js";
import { announce, attempt } from "../../lib/tell.js";
import { commaList, sentences } from "../../lib/words.js";
import { openNotices } from "../notices/notices.js";
import { openDialog } from "../ui/dialog.js";

const POSITION_REFRESH_MS = 250;

export { rotate };

const toggleSound = () => setPrefs({ muted: !prefs.muted });

/** @param {string} id @param {() => unknown} run */
export const onClick = (id, run) => byId(id).addEventListener("click", () => run());

/** Connect the Move Style button, and keep the name of the current style beside it. @param {() => void} [changed] */
export function wireMoveStyle(changed) {
  onClick("move-style", () => {
    setPrefs({ moveStyle: prefs.moveStyle === "drag" ? "click" : "drag" });
    changed?.();
  });
  withPrefs(() => {
    const name = prefs.moveStyle === "drag" ? tr("Drag 'n Drop") : tr("Click 'n Move");
    if (byId("style-in-use").textContent !== name) byId("style-in-use").textContent = name;
  });
}

/**
 * Return the shortcuts and menu items that every board has.
 * @param {import("../../board/board.js").Board} board
 * @param {() => {viewer: Seat, names: BySeat<string>, more?: string}} context
 * @returns {{shortcuts: import("../ui/keys.js").Shortcut[], items: () => import("../ui/menu.js").Item[], openColours: () => unknown}}
 */
export function boardControls(board, context) {
  const settings = later(() => import("./settings.js"));
  const openColours = () => attempt(async () => (await settings()).openColours());
  document.getElementById("colours")?.addEventListener("click", openColours);

  function inWords() {
    const { viewer, names, more = "" } = context();
    const { sides, dice = [], cube } = board.scene;
    const faces = dice.filter(({ face, spent }) => face && !spent).map(({ face }) => face);
    return sentences(
      tr("In {name}'s numbers.", { name: names[viewer] }),
      positionText(sides, viewer, names),
      faces.length && tr("Dice: {faces}.", { faces: commaList(faces.map(String)) }),
      cube?.owner && tr("The cube is at {value}, with {name}.", { value: cube.value, name: names[cube.owner] }),
      cube && !cube.owner && tr("The cube is at {value}, in the middle.", { value: cube.value }),
      more,
    );
  }
  function showPosition() {
    const text = h("p", { tabindex: 0 }, inWords());
    const keepCurrent = setInterval(() => redraw(text, inWords(), inWords), POSITION_REFRESH_MS);
    openDialog(tr("The position"), text).addEventListener("close", () => clearInterval(keepCurrent));
  }
  return {
    openColours,
    shortcuts: [
      { keys: ["s"], does: tr("Say the position, for screen readers"), run: () => announce(inWords()) },
      { keys: ["f"], does: tr("Rotate the board"), run: rotate, snapshot: () => rotate },
      { keys: ["m"], does: tr("Mute or unmute"), run: toggleSound, snapshot: () => toggleSound },
    ],
    items: () => [
      boot.me && !byId("bell").offsetParent && [tr("Notices"), openNotices],
      !byId("bell").offsetParent && [tr("Language"), () => byId("language").click()],
      [prefs.muted ? tr("Unmute sounds") : tr("Mute sounds"), toggleSound],
      [tr("Preferences"), async () => (await settings()).openPreferences()],
      [tr("Position as text"), showPosition],
    ],
  };
}

document.getElementById("rotate")?.addEventListener("click", rotate);
