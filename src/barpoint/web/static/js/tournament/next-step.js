// The panel that tells the reader what comes next for them, with the one thing to do about it.

import { boot, ensureMe } from "../lib/api.js";
import { button, byId, h, redraw } from "../lib/dom.js";
import { tr, translatedName, trc, trn } from "../lib/messages.js";
import { attempt } from "../lib/tell.js";
import { andList, dotted, sentences, tokensText } from "../lib/words.js";
import { countdown } from "../widgets/tournaments/countdown.js";
import { timeText } from "../widgets/tournaments/tournament-words.js";
import { confirmed } from "../widgets/ui/dialog.js";
import { field, onSubmit } from "../widgets/ui/forms.js";
import { isTicking } from "./directing/tick-list.js";
import { askStart } from "./director.js";
import { boardText, namesIn } from "./pairing.js";
import { change, latest, path, withdraw } from "./tournament.js";

/** @typedef {import("./tournament.js").Tournament} Tournament */
/** @typedef {{title: string, lines?: (string | false | null)[], due?: number}} Words `due` is a pairing to count down to */

const NAMED = 3;

const CANCELLED = {
  director: tr("Its director called it off."),
  moderator: tr("A moderator called it off."),
  too_few: tr("Fewer than two players had entered."),
  abandoned: tr("Nobody was left to play."),
};

/** Why I have nothing more to play. @type {Partial<Record<NonNullable<Api["CallerView"]["why"]>, string>>} */
const WHY_DONE = {
  no_show: tr("You did not show up for a match in time."),
  lost: tr("You lost a match, which puts you out."),
  lost_twice: tr("You lost two matches, which puts you out."),
  lost_consolation: tr("You lost in the consolation."),
};

/** The first few, and how many more. @param {string[]} items */
function someOf(items) {
  const more = items.length - NAMED;
  return andList([...items.slice(0, NAMED), more > 0 && trn("{count} more", "{count} more", more)]);
}

/** My undecided pairings, the most pressing first. Arranged ones have their own list. @param {Tournament} tournament */
function myMatches({ view, pairings, me }) {
  /** @param {Api["PairingView"]} pairing */
  const urgency = ({ shown, show_ms_left, white }) =>
    shown?.[white === me ? "white" : "orange"] ? Number.MAX_VALUE : (show_ms_left ?? Number.MAX_SAFE_INTEGER);
  if (view.terms.play_by_days) return [];
  return view.you.play.map((id) => pairings[id]).sort((a, b) => urgency(a) - urgency(b));
}

/** @param {Tournament} tournament @returns {Words} */
function beforeStart(tournament) {
  const { view, may, me, atBoard } = tournament;
  const start =
    view.starts_at && !view.backdated
      ? tr("It starts by itself: {time}.", { time: timeText(view.starts_at) })
      : !may.direct && tr("It starts when the director says.");
  // These words stay the same while the list is ticked, so that its rows do not move.
  if (isTicking(tournament)) return { title: tr("Tick who is playing"), lines: [start] };
  if (may.direct) {
    const gather =
      atBoard || view.terms.invited_only ? tr("Enter the players") : tr("Share the link to gather players");
    const enough = may.start ? tr("Start when everyone is in.") : tr("It takes two or more to start.");
    return { title: may.start ? tr("Ready to start") : gather, lines: [start || enough] };
  }
  if (me !== null) {
    const notice = !atBoard && tr("You will get a notice when your match is ready.");
    return { title: tr("You are in"), lines: [sentences(start, notice)] };
  }
  if (view.entrant_count >= view.most_entrants) return { title: tr("This tournament is full"), lines: [start] };
  if (view.terms.invited_only && may.enter) return { title: tr("You are invited to play"), lines: [start] };
  if (view.terms.invited_only)
    return { title: tr("Entry is by invitation"), lines: [sentences(tr("The director enters every player."), start)] };
  const inPerson = atBoard && tr("Enter here, or give your name to the director.");
  return { title: tr("Play in this tournament"), lines: [sentences(inPerson, start)] };
}

/** @param {Tournament} tournament @returns {Words} */
function toPlay(tournament) {
  const [pairing, ...later] = myMatches(tournament);
  /** @param {Api["PairingView"]} each */
  const opponent = (each) => namesIn(tournament, each)[each.white === tournament.me ? "orange" : "white"];
  const [name, deadline] = [opponent(pairing), tournament.deadline(pairing)];
  const time = deadline ? timeText(deadline) : "";
  const todo = pairing.shown?.[pairing.white === tournament.me ? "white" : "orange"]
    ? tr("You have confirmed. {name} has until {time}.", { name, time })
    : tr("Confirm at the table by {time}, or lose by walkover.", { time });
  const where = dotted(boardText(pairing), tr("Match to {length}", { length: pairing.length }));
  const state = tournament.atBoard ? where : tr("Your match is under way.");
  return {
    title: dotted(tr("You play {name}", { name }), tournament.roundName(pairing)),
    lines: [
      deadline ? todo : state,
      later.length > 0 && tr("You also play {names}.", { names: someOf(later.map(opponent)) }),
    ],
    due: deadline ? pairing.id : undefined,
  };
}

/** @param {Tournament} tournament @returns {Words} */
function toWait(tournament) {
  const { view, pairings, atBoard, me } = tournament;
  const matches = view.you.waiting_for.map((id) => tr("{white} against {orange}", namesIn(tournament, pairings[id])));
  const bye = view.pairings.findLast(({ white, orange }) => white === me || orange === me)?.how === "bye";
  const usual = bye ? tr("You have a bye") : tr("Your next match is not ready yet");
  const consoled = view.you.why === "consolation";
  return {
    title: consoled ? tr("You are waiting for a match in the consolation") : usual,
    lines: [
      matches.length > 0 && tr("You are waiting for {matches}.", { matches: someOf(matches) }),
      !atBoard && tr("You will get a notice when your match is ready."),
    ],
  };
}

/** @param {Tournament} tournament @param {number} me @returns {Words} */
function afterPlay({ view, entrants }, me) {
  const { rank = 0, prize = 0, placed } = view.standings.find(({ entrant }) => entrant === me) ?? {};
  const { why } = view.you;
  const cause = (why && WHY_DONE[why]) ?? null;
  const consoled = view.consolation_winner === me && tr("You won the consolation.");
  if (!placed) {
    const title = entrants[me].withdrawn ? tr("You are withdrawn from this tournament") : tr("You are out");
    return { title, lines: [cause] };
  }
  if (view.status === "running") {
    if (why === "won")
      return { title: tr("You won the tournament"), lines: [tr("It ends when the consolation does.")] };
    const left = why === "withdrew" && tr("You are withdrawn from this tournament");
    const title = left || (cause ? tr("You are out") : tr("You have played your last match"));
    return { title, lines: [sentences(cause, consoled, tr("Stay to see how it ends."))] };
  }
  const place = tr("You finished in place {rank} of {count}", { rank, count: view.entrant_count });
  return {
    title: rank === 1 ? tr("You won the tournament") : place,
    lines: [
      why === "no_show" && cause,
      consoled,
      prize > 0 && tr("Your prize is {tokens}.", { tokens: tokensText(prize) }),
    ],
  };
}

/** @param {Tournament} tournament @returns {Words | null} */
function wordsFor(tournament) {
  const { view, may, me } = tournament;
  if (view.cancelled) {
    const fees = view.terms.fee > 0 && tr("Every fee was returned.");
    return { title: tr("This tournament was cancelled"), lines: [sentences(CANCELLED[view.cancelled], fees)] };
  }
  if (view.status === "open") return beforeStart(tournament);
  if (may.enter) {
    const title = me === null ? tr("You are invited to play") : tr("You are invited to enter again");
    return { title, lines: [tr("The tournament has begun, and you can enter while there is room.")] };
  }
  if (me === null) return null;
  if (view.you.next === "play") return view.terms.play_by_days ? null : toPlay(tournament);
  return view.you.next === "wait" ? toWait(tournament) : afterPlay(tournament, me);
}

export async function askToWithdraw() {
  const { me, view } = latest();
  const text =
    view.status === "open"
      ? sentences(tr("You can enter again until the start."), view.terms.fee > 0 && tr("Your fee is returned."))
      : tr("You lose a running match and every match still due, win no prize, and cannot come back.");
  if (me !== null && (await confirmed(tr("Withdraw from the tournament?"), text, trc("oneself", "Withdraw"))))
    await withdraw(me);
}

/** @param {number} fee @param {boolean} primary */
function entryForm(fee, primary) {
  const free = primary ? trc("a tournament", "Enter") : tr("Enter myself");
  const label = fee ? tr("Enter for {tokens}", { tokens: tokensText(fee) }) : free;
  const name = {
    name: "name",
    value: boot.me && translatedName(boot.me.name),
    placeholder: tr("Optional"),
    autocomplete: "nickname",
  };
  const form = h(
    "form",
    {},
    (boot.me?.guest ?? true) && field(tr("Your name"), name),
    h("button", { class: primary ? "primary" : null, "data-costly": fee > 0 }, label),
  );
  return onSubmit(form, async ({ name }) => {
    await ensureMe(name?.trim());
    await change("/entries");
  });
}

/** @param {Tournament} tournament */
function actionsFor(tournament) {
  const { view, may, me } = tournament;
  const outside = view.status === "open" && me === null && view.entrant_count < view.most_entrants;
  const needsAccount = view.terms.rated && (boot.me?.guest ?? true);
  return {
    logIn: outside && needsAccount && !view.terms.invited_only,
    start: may.start && !isTicking(tournament),
    enter: may.enter && !isTicking(tournament),
    leave: view.status === "open" && me !== null && !may.direct,
    table: myMatches(tournament)[0]?.table,
    again: view.ended_at !== null && view.director.id === boot.me?.id,
  };
}

/** @param {Tournament} tournament @returns {boolean} whether a match awaits the reader */
export function drawNext(tournament) {
  const { view, may } = tournament;
  const actions = actionsFor(tournament);
  const words = wordsFor(tournament) ?? (actions.again ? { title: tr("Same again next week?") } : null);
  byId("next").hidden = !words;
  byId("next").classList.toggle("urgent", Boolean(actions.table));
  redraw(byId("next-words"), words, () => {
    if (!words) return null;
    const { title, lines = [], due } = words;
    const deadline = () => (due && latest().pairings[due] && latest().deadline(latest().pairings[due])) || 0;
    const left = due !== undefined && countdown(deadline);
    const paragraphs = lines.filter(Boolean).map((line, index) => h("p", {}, line, !index && left && [" ", left]));
    return [h("h2", {}, title), ...paragraphs];
  });
  /** @param {string} href @param {string} label */
  const link = (href, label) => h("a", { class: "button primary", href }, label);
  redraw(byId("next-actions"), actions, () => [
    actions.enter && entryForm(view.terms.fee, !may.direct),
    actions.logIn && link(`/account?next=${path}`, tr("Log in to enter")),
    actions.leave && button(trc("oneself", "Withdraw"), () => attempt(askToWithdraw), { class: "quiet" }),
    actions.start && button(tr("Start now"), () => attempt(askStart), { class: "primary" }),
    actions.table && link(`/t/${actions.table}`, tr("Go to your table")),
    actions.again && link(`/tournaments?again=${view.id}`, tr("Run again")),
  ]);
  return Boolean(actions.table);
}
