// Making, listing and revoking keys for programs.

import { get, post, request } from "../lib/api.js";
import { button, byId, formById, h, redraw } from "../lib/dom.js";
import { tr } from "../lib/messages.js";
import { attempt, copyFrom, note } from "../lib/tell.js";
import { dateOf, dotted } from "../lib/words.js";
import { confirmed, openDialog } from "../widgets/ui/dialog.js";
import { onSubmit } from "../widgets/ui/forms.js";

export async function showKeys() {
  /** @type {Api["KeyList"]} */
  const { keys } = await get("/me/keys");
  redraw(byId("keys"), keys, () => keys.map(row));
  byId("keys").hidden = !keys.length;
}

/** @param {Api["Key"]} key */
function row(key) {
  const use = key.used_at ? tr("last used {date}", { date: dateOf(key.used_at) }) : tr("never used");
  const dates = dotted(tr("Made {date}", { date: dateOf(key.at) }), use);
  return h(
    "li",
    {},
    h("div", {}, h("b", {}, h("bdi", {}, key.name)), h("small", { class: "muted" }, dates)),
    button(tr("Revoke"), () => attempt(() => revoke(key)), {
      class: "quiet",
      "aria-label": tr("Revoke {name}", { name: key.name }),
    }),
  );
}

/** @param {Api["Key"]} key */
async function revoke({ id, name }) {
  const text = tr("A program that uses “{name}” is shut out at once.", { name });
  if (!(await confirmed(tr("Revoke this key?"), text, tr("Revoke")))) return;
  await request("DELETE", `/me/keys/${id}`).finally(showKeys);
  note(tr("The key is revoked."));
}

/** @param {string} token */
function showToken(token) {
  const input = h("input", {
    readonly: true,
    value: token,
    "aria-label": tr("The key's token"),
    onfocus: (event) => event.target.select(),
  });
  const outcome = h("p", { role: "status", class: "muted" }, tr("Whoever has it can play as you."));
  const copy = async () => {
    outcome.textContent = (await copyFrom(input)) ? tr("Copied.") : tr("It is selected: copy it from there.");
  };
  openDialog(
    tr("Your new key"),
    h("p", {}, tr("Copy it now. It will not be shown again.")),
    h("div", { class: "joined" }, input, button(tr("Copy"), copy, { class: "primary" })),
    outcome,
  );
}

export function startKeys() {
  const form = onSubmit(formById("key-form"), async ({ name }) => {
    showToken((await post("/me/keys", { name })).token);
    form.reset();
    await showKeys();
  });
  attempt(showKeys);
}
