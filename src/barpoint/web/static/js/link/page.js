// Using a one-time link. Its token is the address's fragment, and is used up only when the form is sent.

import { post, Refusal, request, setMe } from "../lib/api.js";
import { byId, fill, formById, inputById, named } from "../lib/dom.js";
import { leaveFlash } from "../lib/flash.js";
import { tr } from "../lib/messages.js";
import { offerSignIn } from "../widgets/people/sign-in.js";
import { onSubmit } from "../widgets/ui/forms.js";
import { offerClaim } from "./claim.js";
import { offerSetup, startSetup } from "./setup.js";

// The pattern drops a full stop that was copied with the link.
const token = location.hash.match(/[\w-]+/)?.[0] ?? "";

/** @param {string} news */
function goHome(news) {
  leaveFlash(news);
  location.replace("/");
}

onSubmit(formById("reset"), async ({ password }) => {
  await post("/links/reset", { token, password });
  goHome(tr("Your password is changed, and your other logins have ended."));
});

onSubmit(formById("admission"), async ({ name, password }) => {
  const me = setMe((await request("POST", "/links/admission", { token, name, password }, { asGuest: true })).player);
  if (me.moderator) startSetup();
  else goHome(tr("Welcome to the club."));
});

onSubmit(formById("login"), async () => {
  await post("/links/login", { token });
  location.replace("/");
});

offerSignIn(formById("reset"), () => ({ token }));

addEventListener("hashchange", () => location.reload());

post("/links/purpose", { token }).then(
  (/** @type {Api["LinkPurpose"]} */ { kind, name }) => {
    inputById("member").value = name ?? "";
    if (kind === "claim") offerClaim(token, name ?? "", goHome);
    if (kind === "login") fill(byId("login-title"), tr("Log in as {name}", { name: named(name ?? "") }));
    offerSignIn(formById("admission"), () => ({ token, next: kind === "setup" ? "/moderation/setup" : "/" }));
    if (kind === "setup") offerSetup(token);
    else byId(kind).hidden = false;
  },
  (refusal) => {
    if (!(refusal instanceof Refusal)) throw refusal;
    byId("why").textContent = refusal.message;
    byId("ask-again").hidden = refusal.code !== "link_gone";
    byId("gone").hidden = false;
  },
);
