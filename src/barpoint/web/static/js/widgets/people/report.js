// Reporting a player to the moderators, and taking down a link that they shared.

import { boot, ensureMe, post } from "../../lib/api.js";
import { h } from "../../lib/dom.js";
import { tr } from "../../lib/messages.js";
import { note } from "../../lib/tell.js";
import { shownName } from "../../lib/words.js";
import { openDialog } from "../ui/dialog.js";
import { field, onSubmit } from "../ui/forms.js";

/**
 * @param {Named} person
 * @param {ChatMessage} [message] theirs, at this page's table
 * @param {{link: string, position?: string}} [shared] a collection of theirs, or one position in it
 */
export function offerReport({ id, name }, message, shared) {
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
    await post("/reports", { player: id, reason, table, message: message?.id, ...shared });
    dialog.close();
    note(tr("Thank you. The moderators have your report."));
  });
}

/** Ask a moderator why, and end a shared collection's link. @param {string} link @param {() => unknown} done */
export function offerTakeDown(link, done) {
  const form = h(
    "form",
    { class: "stack" },
    h("p", { class: "muted" }, tr("Its owner keeps the collection, but cannot share it again.")),
    field(tr("Why, for the log"), { name: "reason", autocomplete: "off" }),
    h("button", { class: "primary", "data-costly": true }, tr("Take the link down")),
  );
  const dialog = openDialog(tr("Take the link down"), form);
  onSubmit(form, async ({ reason }) => {
    await post(`/moderation/shared/${link}/take-down`, { reason });
    dialog.close();
    done();
  });
}
