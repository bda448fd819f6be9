// Registering, logging in, and looking after one's account.

import { diceOf, OPENING } from "../board/sides.js";
import { boot, post, Refusal, refreshMe, request, setMe } from "../lib/api.js";
import { button, byId, fill, h, playerLink } from "../lib/dom.js";
import { leaveFlash, loginNews, reloadWithFlash } from "../lib/flash.js";
import { tr } from "../lib/messages.js";
import { attempt, note } from "../lib/tell.js";
import { sentences, storedName } from "../lib/words.js";
import { ignore } from "../widgets/people/people.js";
import { offerSignIn, signIn } from "../widgets/people/sign-in.js";
import { onClick } from "../widgets/site/controls.js";
import { myBoard } from "../widgets/site/my-board.js";
import { openColours, openPreferences } from "../widgets/site/settings.js";
import { confirmed } from "../widgets/ui/dialog.js";
import { onSubmit } from "../widgets/ui/forms.js";
import { offerPasswordRequest } from "./forgot.js";
import { showKeys, startKeys } from "./keys.js";
import { nextPage } from "./next-page.js";
import { showNoticeSettings } from "./notices.js";

/** Return a key for who is logged in, which decides the page's forms. */
const viewer = () => `${boot.me?.id} ${boot.me?.guest}`;
const drawnFor = viewer();
let submitting = 0;
let leaving = false;

/** @param {string} [outcome] */
function reloadIfStale(outcome = "") {
  if (submitting || leaving || viewer() === drawnFor) return;
  leaving = true;
  reloadWithFlash(sentences(loginNews(), outcome));
}

function goOn() {
  leaving = true;
  location.assign(location.origin + nextPage());
}

/** @type {Record<string, (values: Record<string, string>, form: HTMLFormElement) => Promise<unknown>>} */
const FORMS = {
  async register({ name, password, bot }) {
    const text = tr("It is labelled as a bot for good, and can never play rated tables or use Play now.");
    if (bot && !(await confirmed(tr("Make this a bot account?"), text, tr("Register as a bot")))) return;
    // Becoming the new player here carries a visitor's colours over to the account.
    setMe((await request("POST", "/accounts", { name, password, bot: Boolean(bot) }, { asGuest: true })).player);
    goOn();
  },
  login: (values) => post("/logins", values).then(goOn),
  rename: ({ name }) =>
    request("PATCH", "/me", { name: storedName(name) }, { asGuest: true }).then((me) =>
      note(tr("You are now {name}.", { name: String(setMe(me).name) })),
    ),
  logout: () => request("DELETE", "/logins").then(goOn),
  async password(values, form) {
    await post("/me/password", values);
    if (!("old_password" in values))
      return reloadWithFlash(tr("Your password is set, and your other logins have ended."));
    form.reset();
    note(tr("Your password is changed, and your other logins have ended."));
    await showKeys();
  },
  link: ({ password }) => signIn({ link: true, password, next: "/account#provider" }),
  unlink: () => request("DELETE", "/me/identity").then(() => reloadWithFlash(tr("Your account is no longer linked."))),
  async deletion(values) {
    const text = sentences(
      tr("Your name, tokens, rating, messages and uploads go for good. Your games stay, without your name."),
      tr("Chat that has been reported to the moderators is also kept for a time."),
    );
    if (!(await confirmed(tr("Delete your account?"), text, tr("Delete it")))) return;
    if (viewer() !== drawnFor) return;
    await request("POST", "/me/deletion", values, { asGuest: true });
    leaveFlash(tr("Your account has been deleted."));
    leaving = true;
    location.replace("/");
  },
};

/** Reload a page that has stood open for so long that its form now needs the provider's button. @param {unknown} error */
function offerToSignInAgain(error) {
  if (error instanceof Refusal && error.code === "sign_in_again") reloadWithFlash(error.message);
  else throw error;
}

for (const [name, submit] of Object.entries(FORMS)) {
  const form = document.forms.namedItem(`${name}-form`);
  if (!form) continue;
  onSubmit(form, (values) => {
    submitting++;
    return submit(values, form)
      .catch(offerToSignInAgain)
      .finally(() => {
        submitting--;
        reloadIfStale(tr("Nothing was changed."));
      });
  });
}

offerPasswordRequest(document.forms.namedItem("login-form"));
offerSignIn(document.forms.namedItem("provider-form"), () => ({ next: nextPage() }));
for (const id of ["password-form", "deletion-form"])
  offerSignIn(document.forms.namedItem(id), () => ({ link: true, next: `/account#${id}` }));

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
  const list = fill(byId("ignored"), rows(boot.me?.muted, tr("Unmute")), rows(boot.me?.blocked, tr("Unblock")));
  byId("ignored-section").hidden = !list.children.length;
}

showIgnored();
if (boot.me) startKeys();
showNoticeSettings();
document.addEventListener("me", () => {
  showIgnored();
  reloadIfStale();
});
addEventListener("pageshow", () => {
  leaving = false;
});
// The page cannot see a refused download, so it checks the login itself.
document.querySelector("[download]")?.addEventListener("click", () => attempt(refreshMe));
onClick("preferences", openPreferences);
onClick("change-colours", openColours);
myBoard(byId("preview"), { still: true, arrows: false }).show({ sides: OPENING, dice: diceOf("white", [3, 1]) });
