// The moderators' page. The fragment names a tab, or a member as `#members-7`.

import { attempt } from "../lib/tell.js";
import { showTab } from "../widgets/ui/tabs.js";
import { loadLinks } from "./links.js";
import { pagedList } from "./list.js";
import { actRow } from "./log.js";
import { loadMembers, openMember } from "./members.js";
import { loadReports } from "./reports.js";
import "./texts.js";

/** @type {Record<string, () => unknown>} */
const TABS = {
  members: loadMembers,
  reports: loadReports,
  links: loadLinks,
  texts: () => {},
  acts: pagedList("acts", "log", actRow),
};

function refresh() {
  const name = document.querySelector("[role=tab][aria-selected=true]")?.id.replace("-tab", "") ?? "members";
  history.replaceState(null, "", `#${name}`);
  TABS[name]();
}

function follow() {
  const [name, member] = location.hash.slice(1).split("-");
  showTab(Object.hasOwn(TABS, name) ? name : location.pathname.endsWith("/reports") ? "reports" : "members");
  if (member) attempt(() => openMember(Number(member)));
}

for (const occasion of ["tab", "acted"]) document.addEventListener(occasion, refresh);
document.addEventListener("identity", () => location.reload());
addEventListener("hashchange", follow);
// A notice of a forgotten password leads here. Showing a tab sets the fragment, so a reload does not ask again.
const forgetful = !location.hash && location.pathname.match(/members\/(\d+)\/password$/);
follow();
if (forgetful) attempt(() => openMember(Number(forgetful[1]), "link"));
if (location.hash !== "#reports") loadReports();
