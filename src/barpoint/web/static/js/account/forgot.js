// "Forgot password?", which asks the moderators for a password link.

import { post } from "../lib/api.js";
import { button, fill, h } from "../lib/dom.js";
import { tr } from "../lib/messages.js";
import { openDialog } from "../widgets/ui/dialog.js";
import { field, onSubmit, valuesOf } from "../widgets/ui/forms.js";

/** @param {Api["PasswordRequest"]} reply */
function outcome({ has_moderator }) {
  if (!has_moderator)
    return h("p", {}, tr("This club has no moderator, so nobody was told. Ask its host to reset your password."));
  return [
    h("p", {}, tr("If that name has an account, the moderators have been told. Ask one of them for your link.")),
    h("p", { class: "muted" }, tr("Only the club's host can reset a moderator's password.")),
  ];
}

/** @param {string} typedName */
function askForLink(typedName) {
  const form = h(
    "form",
    { class: "stack" },
    h("p", { class: "muted" }, tr("A moderator can give you a link with which to choose a new password.")),
    field(tr("Name"), { name: "name", value: typedName, autocomplete: "username" }),
    h("button", { class: "primary" }, tr("Tell the moderators")),
  );
  const status = h("div", { class: "stack", role: "status" });
  const dialog = openDialog(tr("Forgot password?"), h("div", {}, form, status));
  onSubmit(form, async ({ name }) => {
    const done = button(tr("OK"), () => dialog.close(), { class: "primary" });
    fill(status, outcome(await post("/password-requests", { name })), done);
    form.hidden = true;
    done.focus();
  });
}

/** @param {HTMLFormElement | null} login the form to log in with, if the page has one */
export function offerPasswordRequest(login) {
  login?.querySelector("#forgot")?.addEventListener("click", () => askForLink(valuesOf(login).name));
}
