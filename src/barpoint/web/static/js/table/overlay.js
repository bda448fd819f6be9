// Which card lies over the board, if any.

import { boot, refreshMe } from "../lib/api.js";
import { byId, h, icon, redraw } from "../lib/dom.js";
import { later } from "../lib/later.js";
import { tr } from "../lib/messages.js";
import { attempt } from "../lib/tell.js";
import { restartSettling } from "../widgets/presses/press.js";
import { confirmTerms, dealOf } from "../widgets/tables/confirming.js";

const BALANCE_EVERY_MS = 5000;

const SIDEWAYS = matchMedia("(min-aspect-ratio: 11 / 10) and (max-height: 560px)");

const card = byId("card");
const fetchCards = later(() =>
  Promise.all([
    import("./cards.js"),
    import("./confirm-card.js"),
    import("./result.js"),
    import("./accuracy.js"),
    import("./pairing-cards.js"),
    import("./one-click-offer.js"),
  ]),
);

/** @type {Awaited<ReturnType<typeof fetchCards>> | null} */
let modules = null;
let fetching = false;
/** @type {string | null} */
let status = null;
let sawPlay = false;
let dismissed = false;
let awaitsStake = false;

// Another table can take my tokens, and this one's socket would not hear of it. A lost connection has its own banner.
const checkBalance = () => awaitsStake && !document.hidden && refreshMe().catch(() => {});
setInterval(checkBalance, BALANCE_EVERY_MS);

/** @param {Table} table */
const startsAtOnce = ({ terms }) => Boolean(terms.computer || terms.one_device);

export function showResult() {
  dismissed = false;
  card.hidden = !modules;
  card.focus();
}

function dismiss() {
  dismissed = true;
  card.hidden = true;
  byId("show-result").focus();
}

/** @param {() => void} arrived */
function load(arrived) {
  if (fetching) return;
  fetching = true;
  attempt(async () => {
    modules = await fetchCards().catch((failure) => {
      // A browser never asks again for a module that it failed to get, perhaps during an outage in mid-game.
      if (sawPlay) location.reload();
      throw failure;
    });
    arrived();
  });
}

/** @param {Table} table @param {Seat | undefined} you */
function followStatus(table, you) {
  if (status !== table.status) {
    if (status && table.limit) attempt(refreshMe);
    // Nothing is at stake, so there is nothing to confirm.
    if (table.status === "waiting" && startsAtOnce(table) && you) attempt(() => confirmTerms(table, you));
    status = table.status;
  }
  sawPlay ||= status === "playing";
  awaitsStake = Boolean(you) && status === "waiting" && table.wager > 0;
}

/**
 * Show the card that fits the table's state, or hide it.
 * @param {TableFrame<GameEvent>} frame
 * @param {GameEvent | undefined} ending how the table came to its end, when that was not a bear-off
 * @param {() => void} again called if the card could not be drawn yet, once it can
 * @returns {boolean} whether the card is as it should be
 */
export function drawCard({ table, you }, ending, again) {
  followStatus(table, you);
  const wanted = !(dismissed || status === "playing" || (status === "waiting" && startsAtOnce(table)));
  const wasHidden = card.hidden;
  card.hidden = !wanted || !modules;
  if (!wanted) return true;
  if (!modules) {
    load(again);
    return false;
  }
  const [
    { cancelledCard, waitingCard },
    { followDeal },
    { resultCard },
    { drawAccuracy },
    inTournament,
    { oneClickOffer },
  ] = modules;
  inTournament.followConfirmDeadline(table);
  const newDeal = you && followDeal(table, you);
  const { result, seats, rematch, pairing, verdict } = table;
  const unplayed = status === "cancelled" || (result !== null && table.match?.game === 0);
  // A visitor's form must survive their becoming a guest, or a refusal would have nowhere to show.
  const viewer = you ? boot.me?.tokens : table.terms.invited && boot.me?.id;
  const hadFocus = card.contains(document.activeElement);
  const changed = redraw(card, [status, seats, dealOf(table), rematch, verdict, you, ending, viewer], () => {
    if (pairing && unplayed) return inTournament.unplayedCard(table, pairing, you, ending);
    if (!result) return status === "cancelled" ? cancelledCard(ending) : waitingCard(table, you);
    const close = { type: "button", class: "close quiet", "aria-label": tr("Look at the board"), onclick: dismiss };
    const [story, actions, ...rest] = resultCard(table, result, you, ending);
    const offer = you && sawPlay && oneClickOffer(table);
    // Where the card has two columns, the second has room to spare.
    if (offer) ((SIDEWAYS.matches && actions) || story || card).append(offer);
    return [story, actions, ...rest, h("button", close, icon("x"))];
  });
  if (result && !unplayed) drawAccuracy(table);
  if (newDeal) {
    card.firstElementChild?.scrollTo(0, 0);
    restartSettling(card);
  }
  const typing = document.activeElement?.id === "chat-text";
  if (changed && (hadFocus || wasHidden) && !typing) card.focus({ preventScroll: true });
  return true;
}
