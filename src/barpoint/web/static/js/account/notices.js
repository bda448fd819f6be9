// Choosing which notices make a sound or are pushed.

import { boot } from "../lib/api.js";
import { fill, h } from "../lib/dom.js";
import { tr } from "../lib/messages.js";
import { prefs, setPrefs } from "../lib/prefs.js";
import { pushSwitch } from "../widgets/notices/push-offer.js";
import { checkbox } from "../widgets/ui/forms.js";

const TIMES = tr("Times proposed for a league match");
const REMINDERS = tr("Reminders of league matches");
/**
 * The kinds of notice that can be silenced: all but those about one's password and the club's backups.
 * Those with one label share a switch.
 * @type {Record<Exclude<Api["Notice"]["kind"], "backup_failed" | "password_link" | "password_reset">, string>}
 */
const KINDS = {
  challenge: tr("Challenges"),
  declined: tr("A challenge is declined"),
  expired: tr("My challenge expires"),
  unplayable: tr("My challenge cannot be accepted"),
  paired: tr("An opponent sits down"),
  matched: tr("An opponent is found for me"),
  your_turn: tr("My turn at a slow table"),
  time_low: tr("Low time at a slow table"),
  missed: tr("A missed deadline at a slow table"),
  finished: tr("Results"),
  match_ready: tr("Tournament matches"),
  board_match: tr("My matches at the board"),
  entered: tr("I am entered in a tournament"),
  invited: tr("I am invited to a tournament"),
  reported: tr("A result waits for me to confirm it"),
  walkover: tr("Walkovers"),
  withdrawn: tr("I am withdrawn from a tournament"),
  corrected: tr("Corrections in a tournament"),
  tournament_cancelled: tr("A tournament is cancelled"),
  tournament_finished: tr("A tournament finishes"),
  casual_recorded: tr("A casual match waits for me to confirm it"),
  casual_confirmed: tr("My casual match is confirmed"),
  casual_declined: tr("My casual match is declined"),
  casual_expired: tr("My casual match expires"),
  time_proposed: TIMES,
  time_agreed: TIMES,
  time_declined: TIMES,
  time_near: REMINDERS,
  time_come: REMINDERS,
  opponent_waiting: tr("A league opponent is ready to play"),
  matches_to_arrange: REMINDERS,
  date_near: REMINDERS,
  date_moved: REMINDERS,
  match_overdue: REMINDERS,
  announcement: tr("Announcements"),
  report: tr("Reports"),
  password_forgotten: tr("Forgotten passwords"),
};

/** @param {string} label @param {boolean} checked @param {(checked: boolean) => void} change */
const choice = (label, checked, change) =>
  checkbox(label, { checked, onchange: (event) => change(event.target.checked) });

/** @param {string} label */
function kindsChoice(label) {
  const kinds = Object.entries(KINDS).flatMap(([kind, its]) => (its === label ? [kind] : []));
  return choice(label, !prefs.silenced.includes(kinds[0]), (wanted) => {
    const others = prefs.silenced.filter((each) => !kinds.includes(each));
    setPrefs({ silenced: wanted ? others : [...others, ...kinds] });
  });
}

export function showNoticeSettings() {
  const host = document.getElementById("notice-choices");
  if (!host) return;
  const kinds = [...new Set(Object.values(KINDS))]
    .filter((label) => ![KINDS.report, KINDS.password_forgotten].includes(label) || boot.me?.moderator)
    .map(kindsChoice);
  fill(
    host,
    pushSwitch(),
    choice(tr("Play a sound for a new notice"), prefs.noticeSound, (noticeSound) => setPrefs({ noticeSound })),
    h("fieldset", {}, h("legend", {}, tr("Alert me to")), kinds),
  );
}
