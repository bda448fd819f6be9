// The tournaments that are coming or running.

import { get } from "../lib/api.js";
import { redraw } from "../lib/dom.js";
import { bySoonest, tournamentRow } from "../widgets/tournaments/tournament-row.js";
import { LobbyList } from "./lobby-list.js";

const FEW = 4;
const REFRESH_MS = 30_000;

/** @type {LobbyList<Api["ListedTournament"]>} */
const lobbyList = new LobbyList("tournaments", FEW, (list, items) =>
  redraw(list, items, () => items.map(tournamentRow)),
);

/** Mine first, then those that can still be entered. A lost connection has its own banner. */
async function refresh() {
  /** @type {Api["TournamentList"] | null} */
  const reply = await get("/tournaments?status=current").catch(() => null);
  /** @param {Api["ListedTournament"]} tournament */
  const group = ({ entered, status }) => (entered ? 0 : status === "open" ? 1 : 2);
  if (reply) lobbyList.show(reply.tournaments.sort((a, b) => group(a) - group(b) || bySoonest(a, b)));
}

export function showTournaments() {
  const whenSeen = () => document.hidden || refresh();
  setInterval(whenSeen, REFRESH_MS);
  for (const change of ["visibilitychange", "identity"]) document.addEventListener(change, whenSeen);
  refresh();
}
