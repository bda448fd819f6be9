// Recording a casual match at a real board, and answering those that wait to be confirmed.

import { boot, get, post, Refusal, refreshMe, request } from "../lib/api.js";
import { button, byId, fill, formById, h, playerLink } from "../lib/dom.js";
import { locale, tr } from "../lib/messages.js";
import { attempt, note } from "../lib/tell.js";
import { dateOf, dotted, signed, VARIANT_NAMES } from "../lib/words.js";
import { usualGame } from "../widgets/tables/terms.js";
import { onSubmit } from "../widgets/ui/forms.js";

const MATCHES = "/me/casual-matches";

/** Answer a match, and show the list as it then is, even if the answer came too late. @param {() => Promise<unknown>} send */
const answer = (send) => attempt(() => send().finally(showWaiting));

/** @param {number} id */
async function confirmMatch(id) {
  /** @type {Api["CasualRating"]} */
  const { rating, rating_change } = await post(`${MATCHES}/${id}/confirmation`);
  note(tr("Your rating is now {rating} ({change}).", { rating: Math.round(rating), change: signed(rating_change, 1) }));
  await refreshMe();
}

/** @param {Api["CasualMatch"]} match */
function row({ id, opponent, won, length, variant, at, expires_at, yours_to_confirm }) {
  const drop = () => answer(() => request("DELETE", `${MATCHES}/${id}`));
  const result = won
    ? tr("You won a match to {length} against {name}", { length, name: playerLink(opponent) })
    : tr("You lost a match to {length} against {name}", { length, name: playerLink(opponent) });
  const until = tr("can be confirmed until {date}", { date: dateOf(expires_at) });
  const buttons = yours_to_confirm
    ? [
        button(tr("Confirm"), () => answer(() => confirmMatch(id)), { class: "primary" }),
        button(tr("Decline"), drop, { class: "quiet" }),
      ]
    : button(tr("Take it back"), drop, { class: "quiet" });
  return h(
    "li",
    {},
    h("div", {}, h("p", {}, result), h("small", {}, dotted(VARIANT_NAMES[variant], dateOf(at), until))),
    h("span", { class: "row snug" }, buttons),
  );
}

let asked = 0;

async function showWaiting() {
  const mine = ++asked;
  /** @type {Api["CasualMatches"]} */
  const { matches } = await get(MATCHES);
  if (mine !== asked) return; // a later request has newer news
  for (const [id, toConfirm] of Object.entries({ "to-confirm": true, recorded: false })) {
    const some = matches.filter(({ yours_to_confirm }) => yours_to_confirm === toConfirm);
    fill(byId(id), some.map(row));
    byId(`${id}-section`).hidden = !some.length;
  }
}

async function offerOpponents() {
  /** @type {Api["Leaderboard"]} */
  const { members } = await get("/leaderboard");
  const isMember = members.some(({ id }) => id === boot.me?.id);
  byId("record").hidden = !isMember;
  byId("not-member").hidden = isMember;
  const chosen = Number(new URLSearchParams(location.search).get("opponent"));
  const others = members.filter(({ id, unclaimed }) => id !== boot.me?.id && !unclaimed);
  others.sort((a, b) => a.name.localeCompare(b.name, locale));
  byId("opponent").append(...others.map(({ id, name }) => h("option", { value: id, selected: id === chosen }, name)));
}

if (boot.me) {
  /** @type {HTMLSelectElement} */ (formById("record").elements.namedItem("variant")).value = usualGame();
  attempt(() => Promise.all([showWaiting(), offerOpponents()]));
  // This also comes when the socket opens, so nothing that happened before then is missed.
  document.addEventListener("unread", () => attempt(showWaiting));
  onSubmit(formById("record"), async ({ opponent, length, variant }, pressed) => {
    if (!opponent) throw new Refusal({ code: "malformed", detail: tr("Choose a player."), field: "opponent" });
    const result = { opponent: Number(opponent), length: Number(length), variant, won: pressed === "won" };
    /** @type {Api["CasualMatch"]} */
    const match = await post(MATCHES, result);
    note(tr("It counts once {name} has confirmed it.", { name: match.opponent.name }));
    /** @type {HTMLSelectElement} */ (byId("opponent")).value = "";
    await showWaiting();
  });
}
