// A member in a list.

import { h, icon, named } from "../lib/dom.js";
import { tr } from "../lib/messages.js";
import { attempt } from "../lib/tell.js";
import { dotted } from "../lib/words.js";

/** @typedef {Api["RosterEntry"]} Member */

/** @param {Member} member */
export const factsOf = ({ rating, experience, unclaimed, member }) =>
  dotted(
    tr("Rating {rating}", { rating: Math.round(rating) }),
    tr("Experience {points}", { points: experience }),
    unclaimed ? tr("No login") : tr("Has a login"),
    !member && tr("Not on the roster"),
  );

/** @param {Member} member @param {(member: Member) => unknown} open */
export const memberRow = (member, open) =>
  h(
    "li",
    {},
    h(
      "button",
      { type: "button", class: "quiet", onclick: () => attempt(() => open(member)) },
      h("span", {}, named(member.name), h("small", {}, factsOf(member))),
      icon("chevron-right"),
    ),
  );
