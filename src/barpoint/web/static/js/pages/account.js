// Registering, logging in, and looking after one's account.

import { openColours, openPreferences } from "../board/settings.js";
import { boot, ensureMe, post, request } from "../lib/api.js";
import { confirmed } from "../lib/dialog.js";
import { button, byId, fill, h, playerLink } from "../lib/dom.js";
import { onSubmit } from "../lib/forms.js";
import { attempt, note } from "../lib/tell.js";
import { onClick } from "../table/controls.js";
import { ignore } from "../table/people.js";

/** Back to the table that sent the visitor here, and never to another site. */
function goOn() {
  const next = new URLSearchParams(location.search).get("next") ?? "";
  location.assign(/^\/t\/\w+$/.test(next) ? next : "/");
}

/** Which forms a page has depends on who is looking. @type {Record<string, (values: Record<string, string>, form: HTMLFormElement) => Promise<unknown>>} */
const FORMS = {
  register: (values) => post("/accounts", values).then(goOn),
  login: (values) => post("/logins", values).then(goOn),
  rename: ({ name }) => ensureMe(name).then((me) => note(`You are now ${me.name}.`)),
  logout: () => request("DELETE", "/logins").then(goOn),
  async password(values, form) {
    await post("/me/password", values);
    form.reset();
    note("Your password is changed, and your other logins have ended.");
  },
  async deletion(values) {
    const text = "Your name, tokens, rating, messages and uploads go for good. Your games stay, without your name.";
    if (await confirmed("Delete your account?", text, "Delete it")) await post("/me/deletion", values).then(goOn);
  },
};

for (const [name, submit] of Object.entries(FORMS)) {
  const form = document.forms.namedItem(`${name}-form`);
  if (form) onSubmit(form, (values) => submit(values, form));
}

function showIgnored() {
  /** @param {Named[] | undefined} people @param {string} label */
  const rows = (people = [], label = "") =>
    people.map((person) =>
      h(
        "li",
        {},
        h("div", {}, playerLink(person)),
        button(label, () => attempt(() => ignore(person.id, null))),
      ),
    );
  const list = fill(byId("ignored"), rows(boot.me?.muted, "Unmute"), rows(boot.me?.blocked, "Unblock"));
  byId("ignored-section").hidden = !list.children.length;
}

showIgnored();
document.addEventListener("me", showIgnored);
onClick("preferences", openPreferences);
onClick("change-colours", openColours);
