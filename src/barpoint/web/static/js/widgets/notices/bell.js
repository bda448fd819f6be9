// The count of unread notices: on the bell, in the tab's title, and on "More" where the header is hidden.

import { boot, post, refreshMe } from "../../lib/api.js";
import { byId, h } from "../../lib/dom.js";
import { Live } from "../../lib/live.js";
import { figure, trn } from "../../lib/messages.js";
import { prefs } from "../../lib/prefs.js";
import { closeNotifications, renew } from "../../lib/push.js";
import { sound } from "../../lib/sound.js";
import { announce } from "../../lib/tell.js";
import { offerPushAtSlowTable } from "./push-offer.js";

/** The kinds of notice that are marked read on being seen. The server clears the others once their player has acted. */
const ONLY_NEWS = [
  "declined",
  "expired",
  "unplayable",
  "matched",
  "missed",
  "finished",
  "announcement",
  "casual_confirmed",
  "casual_declined",
  "casual_expired",
  "board_match",
  "matches_to_arrange",
  "time_proposed",
  "time_agreed",
  "time_declined",
  "time_near",
  "date_near",
  "date_moved",
  "match_overdue",
  "entered",
  "invited",
  "reported",
  "walkover",
  "withdrawn",
  "corrected",
  "tournament_cancelled",
  "tournament_finished",
  "password_forgotten",
];
/** The kinds of notice after which my tokens may have changed, at a table that is not on this page. */
const MOVE_TOKENS = [
  "matched",
  "your_turn",
  "finished",
  "entered",
  "withdrawn",
  "tournament_cancelled",
  "tournament_finished",
];
const MOST_SHOWN = 99;

/** @type {Api["UnreadNotice"][]} */
let unread = [];
const badges = [byId("bell-count"), h("span", { class: "badge for-no-header", "aria-hidden": "true" })];
document.getElementById("more")?.append(badges[1]);

/** @param {{url: string}} notice */
const isInView = ({ url }) => url === location.pathname && !document.hidden;

/** Ignore a failure, for work that will be tried again anyway. @param {Promise<unknown>} work */
const quietly = (work) => work.catch(() => {});

function show() {
  const count = unread.filter((notice) => !isInView(notice)).length;
  const text = count > MOST_SHOWN ? `${figure(MOST_SHOWN)}+` : count ? figure(count) : "";
  for (const badge of badges) badge.textContent = text;
  byId("bell-words").textContent = count ? trn("{count} unread notice", "{count} unread notices", count) : "";
  wanted = text && `(${text}) `;
  retitle();
  for (const { id, kind } of unread.filter(isInView))
    if (ONLY_NEWS.includes(kind)) quietly(post("/me/notices/read", { upto: id, only: true }));
}

let wanted = "";
let written = { prefix: "", title: "" };

/** Put the unread count in front of the tab's title, also after a page has changed that title. */
function retitle() {
  const own = document.title === written.title ? document.title.slice(written.prefix.length) : document.title;
  if (document.title !== wanted + own) document.title = wanted + own;
  written = { prefix: wanted, title: document.title };
}

/** @type {Promise<typeof import("../tournaments/awaiting-match.js")> | null} */
let awaiting = null;

/** Show the tournament match that awaits me. Its code is fetched only once there is one. @param {Api["AwaitingMatch"][]} matches */
function showMatches(matches) {
  if (matches.length) awaiting ??= import("../tournaments/awaiting-match.js");
  if (awaiting) quietly(awaiting.then(({ showAwaiting }) => showAwaiting(matches)));
}

function startOver() {
  unread = [];
  showMatches([]);
  show();
  quietly(renew());
}

new MutationObserver(retitle).observe(document.querySelector("title") ?? document.head, { childList: true });
document.addEventListener("visibilitychange", show);
document.addEventListener("identity", startOver);
startOver();
offerPushAtSlowTable();

new Live(
  "/me/live?unread=true",
  {
    /** @param {Api["UnreadFrame"]} frame */
    unread({ notices, matches }) {
      const still = new Set(notices.map(({ id }) => id));
      quietly(closeNotifications(unread.map(({ id }) => id).filter((id) => !still.has(id))));
      unread = notices;
      show();
      showMatches(matches);
      document.dispatchEvent(new Event("unread"));
    },
    /** @param {Api["NoticeFrame"]} frame */
    notice({ notice }) {
      if (MOVE_TOKENS.includes(notice.kind)) quietly(refreshMe());
      // A table makes its own sounds.
      if (notice.read || notice.url === location.pathname) return;
      announce(notice.text);
      document.dispatchEvent(new Event("notice"));
      if (prefs.noticeSound && !prefs.silenced.includes(notice.kind)) sound("notice");
    },
  },
  { background: true, wanted: () => Boolean(boot.me) },
);
