// The club's tables and people, a row each.

import { other } from "../board/sides.js";
import { boot } from "../lib/api.js";
import { button, h, named, playerLink, redraw } from "../lib/dom.js";
import { locale, tr } from "../lib/messages.js";
import { dotted, KIND_NAMES, scoreline, seatName, termsText, VARIANT_NAMES } from "../lib/words.js";
import { prepareChallenge } from "./custom.js";
import { LobbyList } from "./lobby-list.js";

/** @typedef {import("../lib/dom.js").Child} Child */

const FEW = 6;

/** @param {Sitter | null} sitter */
export const withRating = (sitter) =>
  h(
    "span",
    {},
    sitter && [
      named(sitter.name),
      sitter.rating && !sitter.guest && !sitter.bot && h("small", {}, " ", Math.round(sitter.rating)),
    ],
  );

/** @param {Listing} table @param {Seat} [first] */
export const scoreText = ({ score, status }, first = "white") =>
  score && status !== "waiting" && scoreline(score[first], score[other(first)]);

/** @param {Child | Child[]} title @param {Child} detail @param {Child} action */
const row = (title, detail, action) => h("li", {}, h("div", {}, h("b", {}, title), h("small", {}, detail)), action);

/** @param {string} href @param {string} label @param {string} look */
const link = (href, label, look) => h("a", { class: `button ${look}`, href }, label);

/** @template T @param {string} id @param {(item: T) => HTMLElement} rowOf @returns {LobbyList<T>} */
const lobbyList = (id, rowOf) => new LobbyList(id, FEW, (list, items) => redraw(list, items, () => items.map(rowOf)));

const toJoin = lobbyList("open", (/** @type {Listing} */ table) =>
  row(withRating(table.seats.white), termsText(table), link(`/t/${table.id}`, tr("Join"), "inviting")),
);

const toWatch = lobbyList("playing", (/** @type {Listing} */ table) =>
  row(
    // In the order of their score, which reads from the left in every language.
    h(
      "span",
      { dir: "ltr" },
      withRating(table.seats.white),
      table.seats.orange && " – ",
      withRating(table.seats.orange),
    ),
    dotted(scoreText(table), termsText(table)),
    link(`/t/${table.id}`, tr("Watch"), "quiet"),
  ),
);

const dayAndTime = new Intl.DateTimeFormat(locale, {
  day: "numeric",
  month: "short",
  hour: "numeric",
  minute: "2-digit",
});

/** @param {Api["RecentTable"]} table */
export function resultRow(table) {
  const { seats, terms, result } = table;
  const shown = terms.one_device ? seatName : String;
  const [winner, loser] = [result.winner, other(result.winner)].map((seat) => named(shown(seats[seat]?.name ?? "")));
  const detail = dotted(
    VARIANT_NAMES[terms.variant],
    terms.length ? tr("Match to {length}", { length: terms.length }) : tr("Single game"),
    result.how === "forfeit"
      ? tr("by forfeit")
      : terms.length
        ? scoreText(table, result.winner)
        : result.kind !== "normal" && KIND_NAMES[result.kind],
    dayAndTime.format(table.at),
  );
  const replay = link(`/t/${table.id}/replay`, tr("Replay"), "quiet");
  return row(tr("{winner} beat {loser}", { winner, loser }), detail, replay);
}

const results = lobbyList("recent", resultRow);

const onlinePlayers = lobbyList("online", (/** @type {Api["Card"]} */ player) =>
  row(
    playerLink(player),
    player.guest ? tr("guest") : player.bot ? tr("plays unrated") : Math.round(player.rating),
    button(tr("Challenge"), () => prepareChallenge(player.name), {
      class: "quiet",
      "aria-label": tr("Challenge {name}", { name: player.name }),
    }),
  ),
);

/** @param {LobbyView} view with only other people's tables in `open` and `playing` */
export function showListings({ open, playing, recent, online, online_count, kept_apart }) {
  toJoin.show(open);
  toWatch.show(playing);
  results.show(recent);
  const others = online.filter(({ id }) => id !== boot.me?.id && !kept_apart.includes(id));
  onlinePlayers.show(others, online_count - (online.length - others.length));
}
