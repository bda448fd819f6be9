// Claiming a member's name: with a password or a provider, or by merging the record into an account.

import { boot, post, request, setMe } from "../lib/api.js";
import { byId, fill, formById, inputById, named } from "../lib/dom.js";
import { tr } from "../lib/messages.js";
import { mergePreview } from "../widgets/people/merge-preview.js";
import { offerSignIn } from "../widgets/people/sign-in.js";
import { explaining, onSubmit } from "../widgets/ui/forms.js";

/** @param {string} token @param {string} name the member's @param {(news: string) => void} done */
export function offerClaim(token, name, done) {
  const forms = { new: formById("claim-new"), login: formById("claim-login"), merge: formById("claim-merge") };
  const other = byId("claim-other");

  /** @param {keyof typeof forms} shown */
  function show(shown) {
    for (const [key, form] of Object.entries(forms)) form.hidden = key !== shown;
    other.textContent = shown === "new" ? tr("I already have an account here") : tr("Choose a new password instead");
    if (shown === "merge") explaining(forms.merge, preview);
  }

  async function preview() {
    const confirm = /** @type {HTMLButtonElement} */ (forms.merge.querySelector("button"));
    confirm.disabled = true;
    fill(byId("claim-preview"), mergePreview(await post("/links/merge?preview=true", { token })));
    confirm.disabled = false;
  }

  const hasAccount = () => Boolean(boot.me && !boot.me.guest);
  other.addEventListener("click", () => show(forms.new.hidden ? "new" : hasAccount() ? "merge" : "login"));

  onSubmit(forms.new, async ({ password, keep_guest }) => {
    const body = { token, password, keep_guest: Boolean(keep_guest) };
    setMe((await request("POST", "/links/claim", body, { asGuest: true })).player);
    done(tr("Welcome to the club."));
  });
  offerSignIn(forms.new, ({ keep_guest }) => ({ token, keep_guest: Boolean(keep_guest) }));
  offerSignIn(forms.login, () => ({ token }));
  onSubmit(forms.login, async (values) => {
    setMe((await post("/logins", values)).player);
    show("merge");
  });
  onSubmit(forms.merge, async () => {
    await post("/links/merge", { token });
    done(tr("The club's record of you is now part of your account."));
  });

  fill(byId("claim-title"), tr("Are you {name}?", { name: named(name) }));
  inputById("claimed").value = name;
  show(hasAccount() ? "merge" : "new");
}
