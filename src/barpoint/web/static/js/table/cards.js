// The card over the board before a game: inviting, joining and confirming.

import { boot, ensureMe, post } from "../lib/api.js";
import { h, named } from "../lib/dom.js";
import { tr, translatedName, trn } from "../lib/messages.js";
import { termsText } from "../lib/words.js";
import { inviteCode, inviteLink } from "../widgets/people/invite.js";
import { confirmTerms } from "../widgets/tables/confirming.js";
import { namesAt } from "../widgets/tables/seats.js";
import { field, onSubmit, wholeNumber } from "../widgets/ui/forms.js";
import { cardOf } from "./card-parts.js";
import { confirmCard } from "./confirm-card.js";
import { tournamentLine } from "./pairing-cards.js";
import { leaveButton } from "./seating.js";
import { warnIfUnplayable } from "./unplayable.js";
import { warmUpButton } from "./warm-up.js";

const COVER = 3;

const CANCELLED = {
  withdrawn: tr("Its host withdrew it."),
  declined: tr("The challenge was declined."),
  called_off: tr("The tournament no longer needs this match."),
  expired: boot.frame?.table.terms.turn_days
    ? tr("Nobody started it within 14 days.")
    : tr("Nobody started it within a day."),
};

/** @param {Table} table @param {Seat | undefined} you */
export function waitingCard(table, you) {
  const terms = h("p", { class: "card-terms" }, termsText(table));
  if (table.seats.orange) {
    if (you) return confirmCard(table, you);
    const watch = h("p", {}, tr("Stay to watch: the game starts when both have confirmed."));
    const event = table.pairing && tournamentLine(table.pairing);
    return cardOf([event, h("h2", {}, tr("Both seats are taken")), terms, watch]);
  }
  if (!you) return joining(table, terms);
  const { invited, seeking, turn_days } = table.terms;
  const [title, lead] = invited
    ? [
        tr("Waiting for {name}", { name: named(invited.name) }),
        tr("They have been asked, and will find this table on their home page."),
      ]
    : seeking
      ? [
          tr("Looking for an opponent…"),
          tr("You will be seated with the next player who wants such a game. Or send this link to a friend."),
        ]
      : [tr("Your table is open"), tr("Send this link to a friend.")];
  const advice = h("p", {}, lead);
  if (invited) warnIfUnplayable(table, (caution, code) => code !== "cannot_cover" && advice.replaceWith(caution));
  return cardOf(
    [h("h2", {}, title), wagerWarning(table), terms, advice, inviteCode(table.id)],
    [
      turn_days ? earlyConfirmation(table) : null,
      inviteLink(table.id),
      seeking && !turn_days && warmUpButton(table),
      leaveButton(table, tr("Cancel table")),
    ],
  );
}

/** Offer a slow table's host to confirm before an opponent has come. @param {Table} table */
function earlyConfirmation(table) {
  if (table.seats.white?.ready)
    return h("p", { class: "card-note" }, tr("You can close this page: the game starts without you."));
  const confirm = h("button", { class: "primary", "data-costly": true }, tr("Confirm in advance"));
  return onSubmit(h("form", {}, confirm), () => confirmTerms(table, "white"));
}

/**
 * Warn a host who can no longer cover the wager. Otherwise only those who try to sit would find out.
 * @param {Table} table
 */
function wagerWarning({ wager }) {
  const tokens = boot.me?.tokens ?? Infinity;
  if (tokens >= COVER * wager) return null;
  const text = trn(
    "You can no longer cover a wager of {wager}: you have {count} free token. Nobody can sit for that much until you have {needed}.",
    "You can no longer cover a wager of {wager}: you have {count} free tokens. Nobody can sit for that much until you have {needed}.",
    tokens,
    { wager, needed: COVER * wager },
  );
  return h("p", { class: "caution", role: "alert" }, text);
}

/** @param {Table} table @param {HTMLElement} terms */
function joining(table, terms) {
  const { invited, rated } = table.terms;
  const name = named(namesAt(table).white);
  const account = h("a", { class: "button primary", href: `/account?next=/t/${table.id}` }, tr("Log in or register"));
  if (invited && invited.id !== boot.me?.id) {
    const title = h("h2", {}, tr("{name} has challenged {opponent}", { name, opponent: named(invited.name) }));
    return cardOf([title, terms, h("p", {}, tr("Stay to watch, or log in if that is you."))], [account]);
  }
  const title = h(
    "h2",
    {},
    invited ? tr("{name} challenges you", { name }) : tr("{name} invites you to play", { name }),
  );
  if (rated && (boot.me?.guest ?? true))
    return cardOf([title, terms, h("p", {}, tr("This table is rated, so you need an account."))], [account]);
  const take = h("button", { class: "primary" }, tr("Take the seat"));
  const form = h(
    "form",
    {},
    (boot.me?.guest ?? true) &&
      field(tr("Your name"), {
        name: "name",
        value: boot.me && translatedName(boot.me.name),
        placeholder: tr("Optional"),
        autocomplete: "nickname",
      }),
    table.wager > 0 &&
      field(tr("Your wager (the table plays for the lower)"), {
        name: "wager",
        value: table.wager,
        inputmode: "numeric",
      }),
    h("div", { class: "row" }, take, invited && leaveButton(table, tr("Decline"))),
  );
  onSubmit(form, async ({ name, wager = "0" }) => {
    const body = { wager: wholeNumber(wager, "wager") };
    await ensureMe(name?.trim());
    await post(`/tables/${table.id}/join`, body);
  });
  warnIfUnplayable(table, (caution, code) => {
    terms.after(caution);
    // A lower wager can still be named.
    if (code === "cannot_cover") return;
    for (const part of [take, ...form.querySelectorAll("label")]) part.remove();
  });
  return cardOf([title, terms], [form]);
}

/** @param {GameEvent | undefined} ending */
export function cancelledCard(ending) {
  if (ending?.type === "cancelled" && ending.moved_to)
    return cardOf(
      [h("h2", {}, tr("An opponent was found at another table"))],
      [h("a", { class: "button primary", href: `/t/${ending.moved_to}` }, tr("Go to that table"))],
    );
  return cardOf(
    [h("h2", {}, tr("This table was cancelled")), ending?.type === "cancelled" && h("p", {}, CANCELLED[ending.why])],
    [h("a", { class: "button primary", href: "/" }, tr("Back to the lobby"))],
  );
}
