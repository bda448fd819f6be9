// The log's entries, in words.

import { h, playerLink } from "../lib/dom.js";
import { locale, SEPARATOR, tr, trn } from "../lib/messages.js";
import { tokensText } from "../lib/words.js";

/** @type {Record<Api["Act"]["kind"], string>} */
const KINDS = {
  promote: tr("Made a moderator"),
  demote: tr("No longer a moderator"),
  ban: tr("Banned"),
  unban: tr("Ban lifted"),
  silence: tr("Silenced"),
  unsilence: tr("Silence lifted"),
  rename: tr("Renamed"),
  grant: tr("Tokens granted"),
  reset_password: tr("Password reset"),
  reset_link: tr("Password link made"),
  reset_by_link: tr("Password link used"),
  login_link: tr("Login link made"),
  admission_link: tr("Admission link made"),
  admitted: tr("Admission link used"),
  revoke_link: tr("Link revoked"),
  roster_import: tr("Members imported"),
  roster_add: tr("Put on the roster"),
  roster_remove: tr("Taken off the roster"),
  roster_start: tr("Starting rating set"),
  claim_link: tr("Claim link made"),
  claim_sheet: tr("Claim links made"),
  claimed: tr("Name claimed"),
  casual_undo: tr("Casual match undone"),
  merge: tr("Records merged"),
  download: tr("Data downloaded"),
  erase: tr("Member erased"),
  close_report: tr("Report closed"),
  link_taken_down: tr("Shared link taken down"),
  announcement: tr("Announcement"),
  welcome: tr("Welcome text"),
  setup_link: tr("First moderator's link used"),
  club_name: tr("Club's name"),
  headline: tr("Headline"),
  accent: tr("Club's colour"),
  logo: tr("Logo"),
  games: tr("Games on offer"),
  tournament_start: tr("Tournament started"),
  tournament_cancel: tr("Tournament cancelled"),
  tournament_ruling: tr("Result ruled"),
  tournament_withdrawal: tr("Entrant withdrawn"),
  tournament_extension: tr("Time to show up extended"),
  tournament_edit: tr("Tournament edited"),
  tournament_entry: tr("Entrant added"),
  tournament_rename: tr("Entrant renamed"),
  tournament_removal: tr("Announcement removed"),
  tournament_other: tr("Tournament directed"),
  season_create: tr("Season created"),
  season_edit: tr("Season edited"),
  season_close: tr("Season closed"),
  season_reopen: tr("Season reopened"),
  season_delete: tr("Season deleted"),
  season_event_added: tr("Event added to a season"),
  season_event_removed: tr("Event taken out of a season"),
  embed_allow: tr("Embedding allowed"),
  embed_revoke: tr("Embedding stopped"),
  ratings_embed_allow: tr("Embedding of the rating list allowed"),
  ratings_embed_revoke: tr("Embedding of the rating list stopped"),
};

/** @param {number} at */
export const timeOf = (at) => new Date(at).toLocaleString(locale, { dateStyle: "medium", timeStyle: "short" });

/** @param {number} minutes */
export function spanText(minutes) {
  if (minutes % 60) return trn("{count} minute", "{count} minutes", minutes);
  if (minutes % 1440) return trn("{count} hour", "{count} hours", minutes / 60);
  return trn("{count} day", "{count} days", minutes / 1440);
}

/** @param {Api["Act"]} act */
function detailOf({ kind, amount, detail, earlier }) {
  if (amount && kind === "roster_start") return String(amount);
  if (amount && ["roster_import", "claim_sheet"].includes(kind))
    return trn("{count} member", "{count} members", amount);
  if (amount) return kind === "grant" ? tokensText(amount) : spanText(amount);
  if (detail && earlier) return tr("from {earlier} to {name}", { earlier, name: detail });
  return detail === "" ? tr("removed") : detail && h("q", { dir: "auto", class: "said" }, detail);
}

/** @param {Api["Act"]} act @param {NonNullable<Api["Act"]["tournament"]>} tournament */
function inTournament({ kind, player, entrant, earlier }, { id, name }) {
  const link = h("a", { href: `/tournaments/${id}` }, h("bdi", {}, name));
  if (kind === "tournament_rename" && earlier && entrant)
    return [tr("from {earlier} to {name}", { earlier, name: entrant }), link];
  const said = earlier && h("q", { dir: "auto", class: "said" }, earlier);
  return [!player && entrant && h("bdi", {}, entrant), said, link];
}

/** @param {Api["Act"]} act */
export const madeBy = ({ by, at }) =>
  h(
    "small",
    {},
    by ? tr("By {name}", { name: playerLink(by) }) : tr("By the host, at the command line"),
    SEPARATOR + timeOf(at),
  );

/** @param {Api["Act"]} act */
export function actRow(act) {
  const details = act.tournament ? inTournament(act, act.tournament) : [detailOf(act)];
  const parts = [h("b", {}, KINDS[act.kind]), act.player && playerLink(act.player), ...details].filter(Boolean);
  const line = parts.flatMap((part, index) => (index ? [SEPARATOR, part] : [part]));
  return h("li", {}, h("div", {}, h("p", {}, line), act.reason && h("p", {}, h("bdi", {}, act.reason)), madeBy(act)));
}
