// The club's rating list, and all players: the ranked ones, and after them those whose rating is still provisional.

import { boot, get } from "../lib/api.js";
import { byId, fill, h, playerLink } from "../lib/dom.js";
import { tr } from "../lib/messages.js";
import { attempt } from "../lib/tell.js";
import { gameName } from "../lib/words.js";
import { openSharing } from "../widgets/sharing/share.js";

const pool = new URLSearchParams(location.search).get("pool") ?? "backgammon";

/** @param {Api["Leaderboard"]["pools"][number]} each */
const poolLink = (each) =>
  h("a", { class: "button", href: `?pool=${each}`, "aria-current": each === pool ? "page" : null }, gameName(each));

/**
 * @param {Api["Ranked" | "Provisional" | "RatedMember"]} player
 * @param {HTMLElement} place
 * @param {HTMLElement} [mark]
 */
const row = (player, place, mark) =>
  h(
    "tr",
    { class: player.id === boot.me?.id ? "me" : null },
    h("td", {}, place),
    h("td", {}, playerLink(player), mark),
    h("td", {}, h("b", {}, Math.round(player.rating))),
    h("td", {}, player.experience),
  );

/** @param {Api["Ranked" | "RatedMember"]} player */
function rankedRow(player) {
  const shown = row(player, h("span", { class: player.rank ? "place" : null, "data-rank": player.rank }, player.rank));
  shown.classList.toggle("unranked", !player.rank);
  return shown;
}

attempt(async () => {
  /** @type {Api["Leaderboard"]} */
  const { players, provisional, rivals_to_rank, members, pools } = await get(
    `/leaderboard?${new URLSearchParams({ pool })}`,
  );
  fill(byId("pools"), pools.map(poolLink)).hidden = pools.length === 1 && pool === pools[0];
  fill(byId("members"), members.map(rankedRow));
  fill(byId("players"), players.map(rankedRow));
  fill(
    byId("provisional"),
    provisional.map((player) => {
      const mark = tr("Provisional: {met} of {needed} opponents", { met: player.rivals, needed: rivals_to_rank });
      return row(player, h("span", { class: "place" }, "?"), h("small", {}, mark));
    }),
  );
  const onRoster = new Set(members.map(({ id }) => id));
  // A second list would only repeat the first, unless it has someone else.
  const others = [...players, ...provisional].some(({ id }) => !onRoster.has(id));
  byId("rating-list").hidden = byId("everyone-title").hidden = !members.length;
  byId("share").hidden = !members.length && !players.length;
  byId("record-match").hidden = !onRoster.has(boot.me?.id ?? 0);
  byId("everyone").hidden = members.length > 0 && !others;
  byId("standings").hidden = !others;
  byId("players-empty").hidden = members.length > 0 || others;
});
byId("share").addEventListener("click", () => openSharing("/leaderboard", tr("Rating list"), null, { pool }));
