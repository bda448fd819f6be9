// Each side's name plate, at the edge of the board where its home is.

import { other, pips, SEATS } from "../../board/sides.js";
import { boot } from "../../lib/api.js";
import { byId, h, redraw, swatch } from "../../lib/dom.js";
import { shrinkToFit, whenResized } from "../../lib/fit.js";
import { isolated, tr } from "../../lib/messages.js";
import { orientation } from "../../lib/orientation.js";
import { prefs } from "../../lib/prefs.js";
import { dotted, pipsText, seatName, signed } from "../../lib/words.js";
import { personButton } from "../people/people.js";
import { MISSES_TO_FORFEIT, scoreAt } from "./seats.js";

const TAGS = { you: tr("you"), away: tr("away"), connected: tr("connected") };

/** @param {Seat} seat */
const plateOf = (seat) => byId((seat === "white") !== orientation().rotated ? "plate-bottom" : "plate-top");

/** @param {Seat} seat @param {"who" | "counts" | "score" | "timer"} part */
export const partOf = (seat, part) => plateOf(seat).getElementsByClassName(part)[0];

const counts = SEATS.map((seat) => /** @type {HTMLElement} */ (partOf(seat, "counts")));
function fitCounts() {
  for (const line of counts) shrinkToFit(line);
}
whenResized(counts, fitCounts);

/** Format a side's pip count, with its difference from the other side's. @param {Sides} sides @param {Seat} seat */
function pipCount(sides, seat) {
  const own = pips(sides[seat]);
  const difference = own - pips(sides[other(seat)]);
  return difference ? `${pipsText(own)} ${isolated(`(${signed(difference)})`)}` : pipsText(own);
}

/**
 * @param {Table} table
 * @param {Sides} sides
 * @param {Presence | null} presence
 * @param {Seat | null} onTurn
 */
export function drawPlates(table, sides, presence, onTurn) {
  for (const seat of SEATS) {
    const [plate, sitter] = [plateOf(seat), table.seats[seat]];
    const mine = sitter?.id === boot.me?.id;
    const away = Boolean(sitter && presence && !mine && !presence.connected[seat]);
    const score = scoreAt(table);
    const countsMisses =
      (table.terms.turn_seconds || table.terms.turn_days) && table.status !== "waiting" && sitter && sitter.id > 0;
    const facts = dotted(
      !prefs.hidePips && pipCount(sides, seat),
      countsMisses && tr("misses {misses}/{most}", { misses: table.misses[seat], most: MISSES_TO_FORFEIT }),
    );
    const rating = table.terms.rated && sitter?.rating ? Math.round(sitter.rating_after ?? sitter.rating) : null;
    const tag = mine ? "you" : away ? "away" : "connected";
    const sharing = mine && sitter && table.terms.one_device;
    plate.dataset.seat = seat;
    plate.classList.toggle("on-turn", seat === onTurn);
    redraw(partOf(seat, "who"), [seat, sitter?.id, sitter?.name, tag], () => [
      swatch(seat),
      sharing
        ? h("span", { class: "name" }, h("bdi", {}, seatName(sitter.name)))
        : sitter
          ? personButton(sitter)
          : h("span", { class: "name muted" }, tr("Empty seat")),
      // At a slow table it is normal to be away, so that is not shown.
      sitter &&
        sitter.id > 0 &&
        !sharing &&
        !(away && table.terms.turn_days) &&
        h("span", { class: `tag ${tag}`, title: TAGS[tag] }, TAGS[tag]),
    ]);
    const countsChanged = redraw(partOf(seat, "counts"), [rating, facts], () => [
      rating !== null && h("b", { class: "rating", title: tr("Rating") }, rating),
      " ",
      facts,
    ]);
    if (countsChanged) requestAnimationFrame(fitCounts);
    // Face to face the other plate is upside down, so each has both scores.
    const against = sharing && score && h("span", { class: "against" }, "–", score[other(seat)]);
    redraw(
      partOf(seat, "score"),
      [seat, score, Boolean(sharing)],
      () => score && [h("b", {}, score[seat]), against, h("small", {}, "/", table.match?.length)],
    );
  }
}
