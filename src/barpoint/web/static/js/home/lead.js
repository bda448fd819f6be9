// The words under the club's next evening and its season. They need the reader's time zone, so the server leaves them.

import { boot } from "../lib/api.js";
import { byId } from "../lib/dom.js";
import { tr } from "../lib/messages.js";
import { sizeText } from "../widgets/seasons/season-words.js";
import { timeText } from "../widgets/tournaments/tournament-words.js";

/** @param {Api["NextEvening"]} evening */
function whenText({ status, starts_at }) {
  if (status === "running") return tr("Running");
  return starts_at ? timeText(starts_at) : tr("Open for entries");
}

export function showLead() {
  const { evening, season } = boot.lead ?? {};
  if (evening) byId("evening-facts").textContent = whenText(evening);
  if (season) byId("season-facts").textContent = sizeText(season);
}
