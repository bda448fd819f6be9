// The list of tournaments.

import { boot, get } from "../lib/api.js";
import { byId, fill, redraw } from "../lib/dom.js";
import { loginNews, reloadWithFlash } from "../lib/flash.js";
import { attempt } from "../lib/tell.js";
import { seasonRow } from "../widgets/seasons/season-words.js";
import { onClick } from "../widgets/site/controls.js";
import { bySoonest, tournamentRow } from "../widgets/tournaments/tournament-row.js";
import { createInSeason, openCreation, runAgain } from "./create.js";

/** @type {Map<string, Api["ListedTournament"]>} */
const known = new Map();
/** @type {number | null} */
let older = null;

/** @param {string} query @returns {Promise<number | null>} where the next page begins */
async function load(query) {
  /** @type {Api["TournamentList"]} */
  const { tournaments, next } = await get(`/tournaments?${query}`);
  for (const tournament of tournaments) known.set(tournament.id, tournament);
  return next;
}

/** A season's league is older than many that have finished, so these are asked for by themselves. */
async function loadCurrent() {
  let next = await load("status=current");
  while (next) next = await load(`status=current&before=${next}`);
}

function draw() {
  const all = [...known.values()].sort((a, b) => b.created_at - a.created_at);
  const lists = {
    running: all.filter(({ status }) => status === "running"),
    open: all.filter(({ status }) => status === "open").sort(bySoonest),
    over: all.filter(({ status }) => status === "finished"),
  };
  for (const [id, tournaments] of Object.entries(lists)) {
    byId(`${id}-section`).hidden = !tournaments.length;
    redraw(byId(id), tournaments, () => tournaments.map(tournamentRow));
  }
  byId("older").hidden = !older;
  byId("formats").hidden = all.length > 0;
}

async function loadFinished() {
  older = await load(`status=finished${older ? `&before=${older}` : ""}`);
}

/** List the open seasons. The way to earlier ones shows only if there are any, or to a moderator. */
async function loadSeasons() {
  /** @type {Api["SeasonList"][]} */
  const [open, closed] = await Promise.all([get("/seasons?closed=false"), get("/seasons?closed=true")]);
  fill(byId("seasons"), open.seasons.map(seasonRow));
  byId("seasons-section").hidden = !(open.seasons.length || closed.seasons.length || boot.me?.moderator);
}

const mayCreate = () => boot.me?.guest === false;
const couldCreate = mayCreate();
document.addEventListener("me", () => mayCreate() !== couldCreate && reloadWithFlash(loginNews()));

attempt(() => Promise.all([loadCurrent(), loadFinished(), loadSeasons()]).then(draw));
onClick("older", () => attempt(() => loadFinished().then(draw)));
if (couldCreate) {
  onClick("create", openCreation);
  const again = new URLSearchParams(location.search).get("again");
  const season = new URLSearchParams(location.search).get("season");
  if (season) createInSeason(season);
  if (again) attempt(async () => runAgain(await get(`/tournaments/${encodeURIComponent(again)}`)));
}
