// The list of seasons and leagues.

import { boot, get, post } from "../lib/api.js";
import { byId, fill } from "../lib/dom.js";
import { tr } from "../lib/messages.js";
import { attempt } from "../lib/tell.js";
import { leagueForm } from "../widgets/seasons/league-form.js";
import { goTo, seasonForm } from "../widgets/seasons/season-form.js";
import { seasonRow } from "../widgets/seasons/season-words.js";
import { onClick } from "../widgets/site/controls.js";
import { openDialog } from "../widgets/ui/dialog.js";

/** @type {Api["ListedSeason"][]} */
const closed = [];
/** @type {number | null} */
let older = null;

/** @param {string} id @param {Api["ListedSeason"][]} seasons */
function show(id, seasons) {
  byId(`${id}-section`).hidden = !seasons.length;
  fill(byId(id), seasons.map(seasonRow));
}

async function loadClosed() {
  byId("older").hidden = true;
  /** @type {Api["SeasonList"]} */
  const { seasons, next } = await get(`/seasons?closed=true&before=${older ?? ""}`);
  closed.push(...seasons);
  older = next;
  show("closed", closed);
  byId("older").hidden = !older;
}

attempt(async () => {
  const [{ seasons }] = await Promise.all([get("/seasons?closed=false"), loadClosed()]);
  show("current", seasons);
  byId("none").hidden = seasons.length + closed.length > 0;
});
onClick("older", () => attempt(loadClosed));

// Each form is made once, so that it keeps what was typed while its dialog is closed.
if (boot.me?.moderator) {
  const season = seasonForm(tr("Create the season"), async (options) => goTo(await post("/seasons", options), season));
  onClick("new-season", () => openDialog(tr("New season"), season));
  /** @type {HTMLFormElement | undefined} */
  let league;
  onClick("new-league", () => {
    league ??= leagueForm();
    openDialog(tr("New league"), league);
  });
}
