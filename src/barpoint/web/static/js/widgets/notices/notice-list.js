// The list of notices. It is not updated while open, so that no row moves under a finger.

import { get, post } from "../../lib/api.js";
import { button, h, icon } from "../../lib/dom.js";
import { locale, tr } from "../../lib/messages.js";
import { isOn } from "../../lib/push.js";
import { dateOf } from "../../lib/words.js";
import { openDialog } from "../ui/dialog.js";
import { pushSwitch } from "./push-offer.js";

/** @type {Record<Api["Notice"]["kind"], string>} */
const ICONS = {
  challenge: "swords",
  declined: "x",
  expired: "calendar",
  unplayable: "ban",
  matched: "users",
  paired: "users",
  your_turn: "dices",
  time_low: "clock",
  missed: "clock",
  finished: "flag",
  match_ready: "trophy",
  board_match: "trophy",
  entered: "trophy",
  invited: "trophy",
  reported: "flag",
  walkover: "flag",
  withdrawn: "ban",
  corrected: "flag",
  tournament_cancelled: "x",
  tournament_finished: "trophy",
  casual_recorded: "flag",
  casual_confirmed: "flag",
  casual_declined: "x",
  casual_expired: "calendar",
  matches_to_arrange: "trophy",
  time_proposed: "calendar",
  time_agreed: "check",
  time_declined: "x",
  time_near: "clock",
  time_come: "clock",
  opponent_waiting: "swords",
  date_near: "calendar",
  date_moved: "calendar",
  match_overdue: "flag",
  announcement: "megaphone",
  report: "shield",
  backup_failed: "shield",
  password_forgotten: "key-round",
  password_link: "key-round",
  password_reset: "key-round",
};

/** @param {number} at */
function agoText(at) {
  const minutes = Math.max(0, Math.floor((Date.now() - at) / 60_000));
  const words = new Intl.RelativeTimeFormat(locale, { numeric: "auto" });
  if (minutes < 60) return words.format(-minutes, minutes ? "minute" : "second");
  return minutes < 24 * 60 ? words.format(-Math.floor(minutes / 60), "hour") : dateOf(at);
}

/** @param {Api["Notice"]} notice */
function row({ kind, text, url, at, read }) {
  const words = h("span", {}, h("span", {}, text), h("small", {}, agoText(at)));
  const mark = !read && h("i", { class: "unread-mark", role: "img", "aria-label": tr("Unread") });
  return h("li", {}, h("a", { href: url }, icon(ICONS[kind]), words, mark));
}

export async function openNotices() {
  /** @type {Api["Notices"]} */
  let page = await get("/me/notices");
  if (document.querySelector("dialog.notices")) return;
  const [newest] = page.notices;
  const list = h("ul");
  const problem = h("p", { class: "problem", role: "alert" });
  /**
   * Wrap an action so that its failure is shown in the dialog. A note would lie behind it.
   * @param {() => Promise<void>} work
   */
  const trying = (work) => () => {
    problem.textContent = "";
    work().catch((refusal) => problem.replaceChildren(refusal.message));
  };

  const listed = new Set();
  function addPage() {
    for (const notice of page.notices) {
      // Older notices about the same table are left out, unless they are unread.
      if (!notice.read || !listed.has(notice.url)) list.append(row(notice));
      listed.add(notice.url);
    }
    older.hidden = !page.next;
  }
  async function showOlder() {
    older.inert = true;
    page = await get(`/me/notices?before=${page.next}`).finally(() => {
      older.inert = false;
    });
    addPage();
  }
  async function markAll() {
    await post("/me/notices/read", { upto: newest.id });
    dialog.close();
  }
  const older = button(tr("Show older"), trying(showOlder), { class: "quiet" });
  addPage();

  const dialog = openDialog(
    tr("Notices"),
    newest
      ? list
      : h("p", { class: "muted" }, tr("Challenges, your turns at slow tables and results will appear here.")),
    older,
    problem,
    !isOn() && pushSwitch(),
    h(
      "footer",
      {},
      h("a", { class: "button quiet", href: "/account#notice-settings" }, tr("Choose notices")),
      page.unread > 0 && button(tr("Mark all as read"), trying(markAll)),
    ),
  );
  dialog.classList.add("notices");
}
