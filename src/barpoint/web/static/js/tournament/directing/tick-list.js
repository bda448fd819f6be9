// Before an official tournament starts, a moderator ticks who has come, and types the name of a newcomer.

import { boot, get, post } from "../../lib/api.js";
import { byId, fill, formById, h, inputById, named, redraw } from "../../lib/dom.js";
import { tr, trn } from "../../lib/messages.js";
import { searchable } from "../../lib/search.js";
import { attempt, note } from "../../lib/tell.js";
import { playersText } from "../../widgets/tournaments/tournament-words.js";
import { choose, confirmed } from "../../widgets/ui/dialog.js";
import { explaining, onSubmit, showProblem } from "../../widgets/ui/forms.js";
import { childrenFor } from "../keyed.js";
import { change, latest, path, withdraw } from "../tournament.js";
import { getsNumber, numberedText } from "./name-list.js";

/** @typedef {Pick<Api["Candidate"], "id" | "name" | "rating" | "came_last">} Person */

const SHOWN = 80;
const form = formById("tick-form");
const search = inputById("tick-search");

/** The roster, in an order that never changes under a finger. @type {Person[] | null} */
let roster = null;
let requested = false;
/** The ticks, by player, that the server has not answered yet. @type {Map<number, boolean>} */
const unsent = new Map();
let sending = Promise.resolve();

/** Whether the reader gathers this tournament's players from the roster. @param {import("../tournament.js").Tournament} tournament */
export const isTicking = ({ view, may, atBoard }) =>
  Boolean(
    view.official && view.status === "open" && may.direct && boot.me?.moderator && (atBoard || view.terms.invited_only),
  );

/** @param {number} id */
const entryOf = (id) => latest().view.entrants.find(({ player }) => player === id);
/** @param {Person} person */
const isTicked = ({ id }) => unsent.get(id) ?? Boolean(entryOf(id));

/** Send every tick that is waiting. One that is refused springs back. */
async function send() {
  const ticks = [...unsent];
  const coming = ticks.filter(([id, ticked]) => ticked && !entryOf(id)).map(([id]) => id);
  if (coming.length) await attempt(() => change("/entries", { players: coming }));
  for (const [id, ticked] of ticks) {
    const entry = entryOf(id);
    if (entry && !ticked) await attempt(() => withdraw(entry.id));
    if (unsent.get(id) === ticked) unsent.delete(id);
  }
  drawTicks(latest());
}

/** @param {Pick<Person, "id">[]} people @param {boolean} ticked */
function tick(people, ticked) {
  for (const { id } of people) unsent.set(id, ticked);
  search.value = "";
  drawTicks(latest());
  sending = sending.then(send, send);
}

/** Wait for the ticks to arrive, and return whether the list is complete. If not, say so in the form. */
export async function ticksAreIn() {
  await sending;
  const typed = isTicking(latest()) && search.value.trim();
  if (typed) showProblem(form, tr("Add these players first, or clear the box."), "name");
  return !typed;
}

/** Ask whether an account that is not on the roster is the person meant. @param {Api["MatchedName"]} matched */
const askIfAccount = ({ typed, name }) =>
  choose(tr("Is this {name}'s account?", { name: typed }), tr("An account has this name, but is not on the roster."), [
    { label: tr("Yes, put that account on the roster"), value: true },
    { label: tr("No, enter {name}", { name }), value: false },
  ]);

async function addNewcomer() {
  const name = search.value.trim();
  /** @type {Api["ListPreview"]} */
  const { matched } = await post(`${path}/entries/preview`, { text: name });
  const account = matched[0]?.namesake;
  const isAccount = account ? await askIfAccount(matched[0]) : false;
  if (isAccount === null) return;
  // A guest's name, or a bot's, gets a number too, but they cannot join the roster.
  const numbered = !account && matched.find(getsNumber);
  if (
    numbered &&
    !(await confirmed(tr("New member"), numberedText(numbered), tr("Add {name}", { name: numbered.name })))
  )
    return;
  await change("/entries", account && isAccount ? { players: [account.id] } : { name });
  note(tr("{name} is entered.", { name: latest().view.entrants.at(-1)?.name ?? name }));
  if (search.value.trim() === name) search.value = "";
  drawTicks(latest());
}

/** Return those who match the search, and the one whose whole name it is. */
function found() {
  const [typed, all] = [search.value.trim(), roster ?? []];
  const people = all.filter(({ name }) => searchable(name).includes(searchable(typed)));
  return { typed, people, exact: people.find(({ name }) => name.toLowerCase() === typed.toLowerCase()) };
}

const absentRegulars = () => (roster ?? []).filter((each) => each.came_last && !isTicked(each));

/** Put entrants who are not in the roster that was loaded, such as newcomers, at its end. @param {Person[]} known */
function withEntrants(known) {
  const ids = new Set(known.map(({ id }) => id));
  const entrants = latest().view.entrants.map(({ player, name, rating }) => ({
    id: player ?? 0,
    name,
    rating: rating ?? 0,
    came_last: false,
  }));
  const names = new Map(entrants.map(({ id, name }) => [id, name])); // a newcomer's may have been corrected
  const renamed = known.map((each) => ({ ...each, name: names.get(each.id) ?? each.name }));
  return [...renamed, ...entrants.filter(({ id }) => !ids.has(id))];
}

/** @param {HTMLElement} list @param {Person[]} people */
function drawRows(list, people) {
  const ids = people.map(({ id }) => id);
  childrenFor(list, ids, () => h("li")).forEach((row, index) => {
    const person = people[index];
    const box = { type: "checkbox", onchange: (/** @type {any} */ event) => tick([person], event.target.checked) };
    redraw(row, person.name, () =>
      h("label", { class: "check" }, h("input", box), named(person.name), h("small", {}, Math.round(person.rating))),
    );
    /** @type {HTMLInputElement} */ (row.querySelector("input")).checked = isTicked(person);
  });
  list.parentElement?.toggleAttribute("hidden", !people.length);
}

async function load() {
  const after = new URLSearchParams(location.search).get("after");
  /** @type {Api["Candidates"]} */
  const { members } = await get(`${path}/members${after ? `?after=${encodeURIComponent(after)}` : ""}`);
  // A moderator who is not on the roster can still play.
  const me = boot.me && !members.some(({ id }) => id === boot.me?.id) ? [{ ...boot.me, came_last: false }] : [];
  roster = [...members, ...me];
  drawTicks(latest());
}

/** @param {import("../tournament.js").Tournament} tournament */
export function drawTicks(tournament) {
  byId("ticking").hidden = !isTicking(tournament);
  if (!isTicking(tournament)) return;
  if (!requested) attempt(load);
  requested = true;
  roster &&= withEntrants(roster);
  const { typed, people, exact } = found();
  const shown = people.filter((each, index) => index < SHOWN || each.came_last || isTicked(each));
  const regulars = shown.filter(({ came_last }) => came_last);
  const others = shown.filter(({ came_last }) => !came_last);
  drawRows(byId("tick-regulars"), regulars);
  drawRows(byId("tick-others"), others);
  byId("tick-others-title").hidden = !regulars.length;
  byId("tick-all").toggleAttribute("disabled", !absentRegulars().length);
  byId("tick-all").hidden = Boolean(typed);
  const more = people.length - shown.length;
  fill(byId("tick-more"), more > 0 && trn("Search for {count} more member.", "Search for {count} more members.", more));
  fill(byId("tick-add"), tr("Add {name}", { name: typed })).hidden = !typed || Boolean(exact);
  const count = roster?.filter(isTicked).length ?? tournament.view.entrant_count;
  fill(byId("tick-count"), playersText(count));
  byId("tick-start").toggleAttribute("disabled", count < 2);
}

search.addEventListener("input", () => drawTicks(latest()));
byId("tick-all").addEventListener("click", () => tick(absentRegulars(), true));
byId("tick-add").addEventListener("click", () => explaining(form, addNewcomer));
// Enter never guesses: part of a member's name may as well be a newcomer's whole name.
onSubmit(form, async () => {
  const { typed, people, exact } = found();
  if (exact) tick([exact], true);
  else if (typed && !people.length) await addNewcomer();
});
