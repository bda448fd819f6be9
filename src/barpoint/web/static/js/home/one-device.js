// The dialog that starts a game for two people at this device, and lists their earlier ones.

import { boot, get, openTable } from "../lib/api.js";
import { byId, formById, h, inputById } from "../lib/dom.js";
import { faceToFace, setFaceToFace } from "../lib/facing.js";
import { tr } from "../lib/messages.js";
import { attempt } from "../lib/tell.js";
import { onClick } from "../widgets/site/controls.js";
import { offerClocks } from "../widgets/tables/terms.js";
import { openDialog } from "../widgets/ui/dialog.js";
import { onSubmit } from "../widgets/ui/forms.js";
import { followGame, offerMoneyRules, termsFrom } from "./custom.js";
import { resultRow } from "./listings.js";

const form = formById("device-form");
const ownDice = inputById("own-dice");
offerClocks(form);
offerMoneyRules(form);
followGame(form);

onSubmit(form, (values) => {
  const names = { white: values["names.white"], orange: values["names.orange"] };
  const terms = termsFrom(ownDice.checked ? { ...values, turn_seconds: "0" } : values);
  return openTable({ ...terms, one_device: true, own_dice: ownDice.checked, names });
});

const offerTimer = () => form.querySelector("[name=turn_seconds]")?.toggleAttribute("disabled", ownDice.checked);
ownDice.addEventListener("change", offerTimer);
addEventListener("pageshow", offerTimer);

const facing = inputById("facing");
facing.checked = faceToFace();
facing.addEventListener("change", () => setFaceToFace(facing.checked));

/** @param {HTMLDialogElement} dialog */
async function listEarlier(dialog) {
  /** @type {Api["RecentTables"]} */
  const { tables } = await get("/me/one-device");
  if (tables.length)
    dialog.append(h("h3", {}, tr("Recent results")), h("ul", { class: "listing" }, tables.map(resultRow)));
}

onClick("play-device", () => {
  if (form.closest("dialog[open]")) return;
  const dialog = openDialog(tr("Two people, one device"), form);
  dialog.addEventListener("close", () => dialog.contains(form) && byId("custom-holder").append(form), true);
  if (boot.me) attempt(() => listEarlier(dialog));
});
