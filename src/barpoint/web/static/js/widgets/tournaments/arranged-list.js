// The list of a player's arranged matches: against whom, by when, and the next thing to do about each.

import { button, h, icon, named, redraw } from "../../lib/dom.js";
import { figure, SEPARATOR, tr } from "../../lib/messages.js";
import { attempt } from "../../lib/tell.js";
import { askTime, sendTime, timesText } from "./match-time.js";
import { timeText } from "./tournament-words.js";

/** @typedef {Api["ArrangedMatch"]} Match */
/** @typedef {import("./match-time.js").Changed} Changed */

/** The lists that the reader has asked to see whole. @type {WeakSet<HTMLElement>} */
const whole = new WeakSet();

/** @param {Match} match */
function stateText(match) {
  if (match.begun) return tr("Your match is under way");
  if (match.opponent_waiting) return tr("They are at the table, ready to play");
  return match.time_has_come ? tr("It is time for your match") : timesText(match);
}

/** @param {Match} match */
const dateText = ({ overdue, play_by, latest }) =>
  overdue
    ? tr("Overdue: play by {time}, or both lose", { time: timeText(latest) })
    : tr("Play by {time}", { time: timeText(play_by) });

/** @param {Match} match @param {Changed} changed */
function actions(match, changed) {
  const { table, begun, proposed_at, agreed_at } = match;
  const now = begun || match.opponent_waiting || match.time_has_come;
  /** @param {string} label @param {string} look */
  const play = (label, look) => table && h("a", { class: `button ${look}`, href: `/t/${table}` }, label);
  if (begun || (now && table)) return play(tr("Go to your table"), "primary");
  /** @param {string} label @param {string | null} look */
  const ask = (label, look) => button(label, () => askTime(match, changed), { class: look, "aria-haspopup": "dialog" });
  if (proposed_at && !match.proposed_by_you) {
    const accept = () => attempt(() => sendTime(match, "agreement", proposed_at, changed));
    return [button(tr("Accept"), accept, { class: "primary" }), ask(tr("Another time"), "quiet")];
  }
  return [
    proposed_at || agreed_at ? ask(tr("Change the time"), "quiet") : ask(tr("Propose a time"), null),
    play(tr("Play now"), "quiet"),
  ];
}

/** @param {Match} match @param {boolean} withName @param {Changed} changed */
function row(match, withName, changed) {
  const state = stateText(match);
  const league = withName && h("a", { href: `/tournaments/${match.tournament}` }, h("bdi", {}, match.name));
  return h(
    "li",
    {},
    h(
      "div",
      {},
      h("b", {}, named(match.opponent)),
      state && h("span", {}, state),
      h(
        "small",
        { class: match.overdue ? "overdue" : null },
        league,
        league && !match.begun && SEPARATOR,
        !match.begun && dateText(match),
      ),
    ),
    h("div", { class: "row snug" }, actions(match, changed)),
  );
}

/**
 * @param {HTMLElement} host
 * @param {Match[]} matches the most pressing first
 * @param {{few?: number, withNames?: boolean, changed: Changed}} options `withNames` shows each match's tournament
 */
export function drawArranged(host, matches, options) {
  const { few = 3, withNames = false, changed } = options;
  const all = whole.has(host);
  function toggle() {
    if (!whole.delete(host)) whole.add(host);
    drawArranged(host, matches, options);
    /** @type {HTMLElement} */ (host.lastElementChild).focus();
  }
  host.hidden = !matches.length;
  redraw(host, [matches, all], () => [
    h("h2", {}, icon("calendar"), tr("Your matches to play"), " ", h("small", {}, figure(matches.length))),
    h(
      "ul",
      {},
      (all ? matches : matches.slice(0, few)).map((match) => row(match, withNames, changed)),
    ),
    matches.length > few &&
      button(all ? tr("Show fewer") : tr("Show more"), toggle, { class: "quiet", "aria-expanded": all }),
  ]);
}
