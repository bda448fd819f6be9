// Reporting a player to the moderators.

import { boot, ensureMe, post } from "../../lib/api.js";
import { h } from "../../lib/dom.js";
import { tr } from "../../lib/messages.js";
import { note } from "../../lib/tell.js";
import { shownName } from "../../lib/words.js";
import { openDialog } from "../ui/dialog.js";
import { field, onSubmit } from "../ui/forms.js";

/** @param {Named} person @param {ChatMessage} [message] theirs, at this page's table */
export function offerReport({ id, name }, message) {
  const { table } = boot;
  const form = h(
    "form",
    { class: "stack" },
    message && h("p", { class: "caution" }, h("bdi", {}, message.text)),
    field(tr("What is wrong?"), { name: "reason", autocomplete: "off" }),
    h(
      "small",
      {},
      table
        ? tr("The moderators get this, with the chat at this table. The player is not told.")
        : tr("The moderators get this. The player is not told."),
    ),
    h("button", { class: "primary" }, tr("Send the report")),
  );
  const dialog = openDialog(tr("Report {name}", { name: shownName(name) }), form);
  onSubmit(form, async ({ reason }) => {
    await ensureMe();
    await post("/reports", { player: id, reason, table, message: message?.id });
    dialog.close();
    note(tr("Thank you. The moderators have your report."));
  });
}
