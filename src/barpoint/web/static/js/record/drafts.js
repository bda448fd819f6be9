// The page that begins a recording, and lists the unfinished ones.

import { boot, ensureMe, get, post, Refusal, request } from "../lib/api.js";
import { byId, fill, h, icon } from "../lib/dom.js";
import { tr, trn } from "../lib/messages.js";
import { attempt } from "../lib/tell.js";
import { dateOf, dotted, pairText } from "../lib/words.js";
import { confirmed } from "../widgets/ui/dialog.js";
import { fillTerms, offerPairings, onTerms, takePairing } from "./terms.js";
import { lengthText } from "./words.js";

/** @param {Api["ListedDraft"]} draft */
function draftRow({ id, at, terms, games }) {
  const names = pairText(terms.players.white, terms.players.orange);
  const details = dotted(lengthText(terms), trn("{count} game", "{count} games", games), dateOf(at));
  const onclick = () =>
    attempt(async () => {
      if (!(await confirmed(tr("Delete this draft?"), names, tr("Delete")))) return;
      await request("DELETE", `/recordings/${id}`);
      row.remove();
      byId("drafts-section").hidden = !byId("drafts").children.length;
    });
  const label = tr("Delete the draft {names}", { names });
  const row = h(
    "li",
    {},
    h("a", { href: `/record/${id}` }, names, h("small", {}, details)),
    h("button", { type: "button", class: "quiet", "aria-label": label, onclick }, icon("x")),
  );
  return row;
}

async function load() {
  try {
    /** @type {Api["Recordings"]} */
    const { drafts, pairings } = await get("/recordings");
    fill(byId("drafts"), drafts.map(draftRow));
    byId("drafts-section").hidden = !drafts.length;
    offerPairings(pairings, new URLSearchParams(location.search).get("pairing") ?? "");
    takePairing();
  } catch (refusal) {
    if (!(refusal instanceof Refusal && refusal.code === "playing_for_stakes")) throw refusal;
    fill(byId("closed"), refusal.message).hidden = false;
    byId("new-section").hidden = true;
  }
}

const now = new Date();
const today = new Date(now.getTime() - now.getTimezoneOffset() * 60_000).toISOString().slice(0, "yyyy-mm-dd".length);
fillTerms({ white: boot.me && !boot.me.guest ? boot.me.name : "", date: today });
byId("pairing").addEventListener("change", takePairing);
onTerms(async (terms) => {
  await ensureMe();
  location.assign(`/record/${(await post("/recordings", terms)).id}`);
});
if (boot.me) attempt(load);
