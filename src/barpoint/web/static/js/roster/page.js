// The roster's page: the list of members, and the ways to add to it.

import { get } from "../lib/api.js";
import { byId, fill, formById } from "../lib/dom.js";
import { tr, trn } from "../lib/messages.js";
import { attempt } from "../lib/tell.js";
import { dotted } from "../lib/words.js";
import { valuesOf } from "../widgets/ui/forms.js";
import { printClaimLinks } from "./claim-links.js";
import { askForMember } from "./editing.js";
import { showImport } from "./importing.js";
import { openMember } from "./member.js";
import { memberRow } from "./rows.js";

const TYPING_MS = 150;
const [search, list, more] = [formById("search"), byId("members"), byId("members-more")];

/** @type {Api["RosterPage"] | null} */
let shown = null;
let asked = 0;

/** Load the list from its start, or the page after the rows that are there. */
const load = (after = 0) =>
  attempt(async () => {
    const [mine, query] = [++asked, valuesOf(search)];
    /** @type {Api["RosterPage"]} */
    const page = await get(`/moderation/roster?${new URLSearchParams({ ...query, after: String(after) })}`);
    if (mine !== asked) return;
    if (!shown && !page.total) showImport(true);
    shown = page;
    fill(
      list,
      after ? [...list.children] : [],
      page.members.map((member) => memberRow(member, openMember)),
    );
    more.hidden = !page.next;
    byId("print").hidden = !page.unclaimed;
    byId("totals").textContent = dotted(
      trn("{count} member", "{count} members", page.total),
      page.unclaimed > 0 && trn("{count} with no login", "{count} with no login", page.unclaimed),
    );
    byId("members-empty").hidden = list.children.length > 0;
    byId("members-empty").textContent =
      page.total || query.only === "others" ? tr("Nobody matches.") : tr("Nobody is on the roster yet.");
  });

let typing = 0;
search.addEventListener("input", () => {
  clearTimeout(typing);
  typing = setTimeout(load, TYPING_MS);
});
search.addEventListener("submit", (event) => event.preventDefault());
more.addEventListener("click", () => load(shown?.next ?? 0));
byId("add").addEventListener("click", askForMember);
byId("print").addEventListener("click", () => attempt(() => printClaimLinks(shown?.unclaimed ?? 0)));
document.addEventListener("acted", () => load());
document.addEventListener("identity", () => location.reload());
load();
