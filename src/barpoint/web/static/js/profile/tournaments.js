// A player's trophies, and how they did in their latest tournaments.

import { byId, fill, h, icon, set } from "../lib/dom.js";
import { tr, trn } from "../lib/messages.js";
import { dateOf, dotted, tokensText } from "../lib/words.js";
import { FORMAT_NAMES, playersText } from "../widgets/tournaments/tournament-words.js";

/** @param {Api["Placing"]} placing */
function row({ id, name, format, at, entrant_count, rank, prize, withdrawn, won_consolation }) {
  const detail = dotted(
    dateOf(at),
    FORMAT_NAMES[format],
    playersText(entrant_count),
    withdrawn && tr("withdrawn"),
    won_consolation && tr("Consolation winner"),
    prize && tokensText(prize),
  );
  const place = { class: "place", "data-rank": withdrawn ? null : rank, role: "img" };
  return h(
    "li",
    { class: "tournament-row" },
    h("span", { ...place, "aria-label": tr("Place {rank}", { rank }) }, rank),
    h("div", {}, h("b", {}, h("a", { href: `/tournaments/${id}` }, h("bdi", {}, name))), h("small", {}, detail)),
  );
}

/** @param {Api["Profile"]} player */
export function drawTournaments({ trophies: { first, second, third, consolation }, tournaments }) {
  const trophies = [
    first && trn("{count} tournament won", "{count} tournaments won", first),
    second && trn("{count} second place", "{count} second places", second),
    third && trn("{count} third place", "{count} third places", third),
    consolation && trn("{count} consolation won", "{count} consolations won", consolation),
  ];
  fill(
    set(byId("trophies"), { hidden: !trophies.some(Boolean) }),
    trophies.map((text, index) => (text ? h("li", {}, icon(index ? "medal" : "trophy"), text) : null)),
  );
  byId("tournaments").hidden = !tournaments.length;
  fill(byId("placings"), tournaments.map(row));
}
