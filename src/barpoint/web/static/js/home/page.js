// The home page, kept up to date by the lobby's socket.

import { refreshMe } from "../lib/api.js";
import { byId } from "../lib/dom.js";
import { Live } from "../lib/live.js";
import { attempt } from "../lib/tell.js";
import { showArrangedMatches } from "../widgets/tournaments/arranged-matches.js";
import { arriveByTicket } from "./handover.js";
import { showLead } from "./lead.js";
import { showListings } from "./listings.js";
import { showMyGames } from "./my-games.js";
import "./one-device.js";
import { showPuzzle } from "./puzzle.js";
import { showWaiting } from "./starts.js";
import { showTournaments } from "./tournaments.js";

/** @param {LobbyView} view */
function show(view) {
  const [open, playing] = [view.open, view.playing].map((tables) =>
    tables.filter(({ id }) => !view.mine.some((mine) => mine.id === id)),
  );
  showMyGames(view.mine);
  showListings({ ...view, open, playing });
  showWaiting(open, view.online);
}

/** Return a key for my running games. When it changes, my tokens may have too. @param {LobbyView} view */
const running = ({ mine }) => String(mine.filter(({ status }) => status === "playing").map(({ id }) => id));

/** @type {LobbyView | null} */
let latest = null;
new Live("/lobby/live", {
  lobby(view) {
    if (latest && running(view) !== running(latest)) attempt(refreshMe);
    latest = view;
    show(view);
  },
});
document.addEventListener("me", () => latest && show(latest));
attempt(arriveByTicket);
showLead();
showPuzzle();
showTournaments();
showArrangedMatches(byId("to-arrange"));
