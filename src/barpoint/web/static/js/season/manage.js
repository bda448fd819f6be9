// What a moderator does to a season.

import { get, request } from "../lib/api.js";
import { h } from "../lib/dom.js";
import { leaveFlash } from "../lib/flash.js";
import { tr, trc } from "../lib/messages.js";
import { dateOf } from "../lib/words.js";
import { leagueForm, moveField } from "../widgets/seasons/league-form.js";
import { seasonForm } from "../widgets/seasons/season-form.js";
import { confirmed, openDialog } from "../widgets/ui/dialog.js";
import { field, onSubmit } from "../widgets/ui/forms.js";
import { change, latest, path, refresh } from "./season.js";

/** How many of the newest tournaments are offered. An older one joins from its own page. */
const OFFERED = 100;

/** @param {Api["SeasonView"]} view @param {(options: Record<string, unknown>) => Promise<void>} save */
function leagueTermsForm({ name, move }, save) {
  const fields = [field(trc("of an event", "Name"), { name: "name", value: name, dir: "auto" }), moveField(move ?? 0)];
  const form = h("form", { class: "stack" }, fields, h("button", { class: "primary" }, tr("Save")));
  return onSubmit(form, (values) => save({ name: values.name, move: Number(values.move) }));
}

function askEdit() {
  const view = latest();
  /** @param {Record<string, unknown>} options */
  const save = (options) => change("PATCH", "", options).then(() => dialog.close());
  const form = view.league ? leagueTermsForm(view, save) : seasonForm(tr("Save"), save, view);
  const dialog = openDialog(tr("Edit the season"), form);
}

/** Return the newest official events that are in no season. */
async function freeEvents() {
  /** @type {Api["ListedTournament"][]} */
  const all = [];
  for (let before = /** @type {number | string | null} */ (""); before !== null && all.length < OFFERED; ) {
    /** @type {Api["TournamentList"]} */
    const { tournaments, next } = await get(`/tournaments?before=${before}`);
    all.push(...tournaments);
    before = next;
  }
  return all.filter(({ official, status, terms }) => official && status !== "cancelled" && !terms.season);
}

async function askEvents() {
  const season = latest();
  /** @param {string} id */
  const isIn = (id) => latest().events.some((event) => event.id === id);
  const events = [...season.events, ...(await freeEvents())].sort((a, b) => b.date - a.date);
  const ticks = events.map(({ id, name, date }) =>
    h(
      "label",
      { class: "check" },
      h("input", { type: "checkbox", name: id, checked: isIn(id) }),
      h("span", {}, h("bdi", {}, name), " ", h("small", {}, dateOf(date))),
    ),
  );
  const text = events.length
    ? tr("Tick the events that count for this season.")
    : tr("No event is free to join. Only a tournament that a moderator created can count.");
  const save = events.length > 0 && h("button", { class: "primary" }, tr("Save"));
  const form = onSubmit(h("form", { class: "stack" }, h("div", {}, ticks), save), async (ticked) => {
    try {
      for (const { id } of events.filter((event) => event.id in ticked !== isIn(event.id)))
        await request("PATCH", `/tournaments/${id}`, { season: id in ticked ? season.id : null });
    } finally {
      await refresh();
    }
    dialog.close();
  });
  const dialog = openDialog(tr("Choose the events"), h("p", { class: "muted" }, text), form);
}

/** Open the form for another event. It starts from the latest one's terms and players, as Run again does. */
export function newEvent() {
  const { id, events } = latest();
  const [last] = events.filter(({ status }) => status !== "cancelled").sort((a, b) => b.date - a.date);
  location.assign(last ? `/tournaments?again=${last.id}` : `/tournaments?season=${id}`);
}

export async function askStart() {
  const text = tr("Every division is paired, and its players are told.");
  if (await confirmed(tr("Start the league?"), text, tr("Start"))) await change("POST", "/start", {});
}

/** The form is kept with its proposal, so that closing its dialog loses no adjustment. */
let kept = { proposal: "", form: h("form") };

export async function askNextSeason() {
  const next = await get(`${path}/next`);
  const proposal = JSON.stringify(next);
  if (proposal !== kept.proposal) kept = { proposal, form: leagueForm({ season: latest(), next }) };
  openDialog(tr("Next season"), kept.form);
}

async function askDeletion() {
  const text = tr("Its table is gone for good. Its tournaments, their results and all ratings stay.");
  if (!(await confirmed(tr("Delete the season?"), text, tr("Delete")))) return;
  await request("DELETE", path);
  leaveFlash(tr("The season is deleted."));
  location.assign("/seasons");
}

/** @returns {import("../widgets/ui/menu.js").Item[]} */
export function moderatorItems() {
  const { league, closed, following } = latest();
  return [
    !league && !closed && [tr("New event"), newEvent],
    !league && !closed && [tr("Choose the events"), askEvents],
    league && !following && [tr("Next season"), askNextSeason],
    [tr("Edit the season"), askEdit],
    [closed ? tr("Reopen the season") : tr("Close the season"), () => change("PATCH", "", { closed: !closed })],
    [tr("Delete the season"), askDeletion],
  ];
}
