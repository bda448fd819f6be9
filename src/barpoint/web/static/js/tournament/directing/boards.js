// The dialog that moves a match to another board, and marks it as started.

import { Refusal } from "../../lib/api.js";
import { h } from "../../lib/dom.js";
import { tr } from "../../lib/messages.js";
import { checkbox, field } from "../../widgets/ui/forms.js";
import { formDialog } from "../form-dialog.js";
import { matchText } from "../result-words.js";
import { change, latest } from "../tournament.js";

/** @param {string} typed */
function boardFrom(typed) {
  if (!typed.trim()) return null;
  if (/^[1-9]\d{0,2}$/.test(typed.trim())) return Number(typed);
  throw new Refusal({ code: "malformed", detail: tr("A board's number is from 1 to 999."), field: "board" });
}

/** @param {number} id of a pairing */
export function askBoard(id) {
  const pairing = latest().pairings[id];
  const content = [
    field(tr("Board number"), { name: "board", value: pairing.board, inputmode: "numeric", autocomplete: "off" }),
    checkbox(tr("This match has started"), { name: "started", checked: pairing.started }),
    h("small", {}, tr("No late entry, swap or correction changes a match that has started.")),
  ];
  formDialog(matchText(latest(), pairing), content, tr("Save"), (values) => {
    const [board, started] = [boardFrom(values.board), "started" in values];
    const changes = { ...(board !== pairing.board && { board }), ...(started !== pairing.started && { started }) };
    return change(`/pairings/${id}`, changes, "PATCH");
  });
}
