// The result card's part about a rematch: asking for one, answering, and what became of it.

import { other } from "../board/sides.js";
import { get, post, Refusal } from "../lib/api.js";
import { button, h, named } from "../lib/dom.js";
import { tr } from "../lib/messages.js";
import { attempt, note } from "../lib/tell.js";
import { confirmAsOpened } from "../widgets/tables/confirming.js";
import { namesAt } from "../widgets/tables/seats.js";
import { field, onSubmit, wholeNumber } from "../widgets/ui/forms.js";
import { warnIfUnplayable } from "./unplayable.js";

/** @param {string | import("../lib/dom.js").Child[]} words */
const news = (words) => h("p", { role: "status" }, words);

/** Decline a rematch, unless it has been answered already, as from another tab. @param {string} id */
async function declineOffer(id) {
  /** @type {Table} */
  const { seq, status, seats } = await get(`/tables/${id}`);
  if (status !== "waiting" || seats.orange) return note(tr("That offer has already been answered."));
  await post(`/tables/${id}/commands`, { type: "leave", seq });
}

/** @param {Table} table @param {Seat} you */
export function rematchForm(table, you) {
  const { rematch } = table;
  if (!rematch?.id) return askingForm(table, table.wager, null);
  const { id, player, status, wager } = rematch;
  if (status === "cancelled") return askingForm(table, table.wager, news(tr("The rematch was called off.")));
  if (status === "waiting" && player !== table.seats[you]?.id) {
    const name = named(namesAt(table)[other(you)]);
    const offer = news(
      wager
        ? tr("{name} asks for a rematch, at a wager of {wager}.", { name, wager })
        : tr("{name} asks for a rematch.", { name }),
    );
    const decline = button(tr("Decline"), () => attempt(() => declineOffer(id)), { class: "quiet" });
    return askingForm(table, wager, offer, decline);
  }
  const words = {
    waiting: tr("You have asked for a rematch."),
    playing: tr("The rematch is under way."),
    finished: tr("The rematch has been played."),
  };
  return h(
    "form",
    {},
    news(words[status]),
    h("a", { class: "button primary", href: `/t/${id}` }, tr("Go to the rematch")),
  );
}

/**
 * Make the Rematch form. Its wager field appears only if the server says that the wager cannot be covered.
 * @param {Table} table
 * @param {number} proposed
 * @param {HTMLElement | null} lead
 * @param {HTMLElement} [decline]
 */
function askingForm(table, proposed, lead, decline) {
  const lower = field(tr("Your wager"), { name: "wager", value: proposed, inputmode: "numeric", autocomplete: "off" });
  lower.hidden = true;
  const ask = h("button", { class: "primary" }, tr("Rematch"));
  const form = h("form", {}, lead, lower, h("div", { class: "row" }, ask, decline));
  warnIfUnplayable(table, (caution) => form.replaceChildren(caution, decline ?? ""));
  return onSubmit(form, async ({ wager }) => {
    try {
      const next = await post(`/tables/${table.id}/rematch`, { wager: wholeNumber(wager, "wager") });
      await confirmAsOpened(next);
      location.assign(`/t/${next.id}`);
    } catch (refusal) {
      if (refusal instanceof Refusal && refusal.field === "wager") lower.hidden = false;
      // The field and the refusal push the buttons out of a small phone's card.
      requestAnimationFrame(() => form.scrollIntoView({ block: "nearest" }));
      throw refusal;
    }
  });
}
