// The link to a tournament match that awaits the reader, with its time. It shows on every page but that match's own.

import { h, icon, named, redraw, set } from "../../lib/dom.js";
import { whenResized } from "../../lib/fit.js";
import { SEPARATOR, tr } from "../../lib/messages.js";
import { countdown } from "./countdown.js";
import { roundName } from "./tournament-words.js";

/** @typedef {Api["AwaitingMatch"]} Match */

/** It takes room that the header already has, so that it moves and covers no board. */
const onPage = h("a", { id: "awaiting", class: "awaiting", hidden: true });
/** The same link, for the card at the end of a table. */
export const awaitingLink = h("a", { class: "awaiting", hidden: true });

const header = /** @type {HTMLElement} */ (document.querySelector(".site"));
let deadline = 0;

/** Put the link in the header. A board on a small screen has no header, and there it stands beside the board. */
function place() {
  const inHeader = header.offsetHeight > 0;
  if (onPage.isConnected && header.contains(onPage) === inHeader) return;
  onPage.classList.toggle("strip", !inHeader);
  if (inHeader) header.insertBefore(onPage, document.getElementById("whoami"));
  else (document.querySelector("main.table") ?? document.body).append(onPage);
}
whenResized([header], place);

/** A slow match that I have confirmed starts without me. @param {Match} match */
const needsMe = ({ url, slow, ready }) => url !== location.pathname && !(slow && ready);

/** @param {Match} match */
function headline({ status, ready, pairing, opponent_ready }) {
  if (status === "playing") return tr("Your match is under way");
  if (pairing.arranged && !ready) return opponent_ready ? tr("Your opponent is waiting") : tr("Time for your match");
  return ready ? tr("Back to your match") : tr("Your match is ready");
}

/** @param {Match[]} matches the most urgent first, as just received */
export function showAwaiting(matches) {
  const match = matches.find(needsMe);
  const timed = typeof match?.show_ms_left === "number";
  deadline = Date.now() + (match?.show_ms_left ?? 0);
  place();
  for (const link of [onPage, awaitingLink]) {
    set(link, { hidden: !match, href: match?.url, title: match?.pairing.name, "data-slow": Boolean(match?.slow) });
    redraw(link, { ...match, show_ms_left: timed }, () => {
      if (!match) return null;
      const against = tr("{round} against {name}", {
        round: match.pairing.arranged ? tr("League match") : roundName(match.pairing),
        name: named(match.opponent.name),
      });
      const details = h(
        "small",
        {},
        timed && countdown(() => deadline, link),
        h("span", {}, timed && SEPARATOR, against),
      );
      return [icon("trophy"), h("span", {}, h("strong", {}, headline(match)), details)];
    });
  }
}
