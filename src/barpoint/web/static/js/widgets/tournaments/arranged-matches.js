// The league matches that the reader still has to play, on a page that does not follow their tournaments.

import { boot, get } from "../../lib/api.js";

const REFRESH_MS = 30_000;

/**
 * Fill a section with the matches, and keep it fresh. The code that draws them is fetched only once there is one.
 * @param {HTMLElement} host
 * @param {{only?: string[], few?: number}} [options] `only` are the ids of the tournaments to show
 */
export function showArrangedMatches(host, { only, few } = {}) {
  let asked = 0;
  async function refresh() {
    const turn = ++asked;
    // A lost connection has its own banner.
    /** @type {Api["ArrangedMatches"] | null} */
    const reply = boot.me ? await get("/me/arranged-matches").catch(() => null) : { matches: [] };
    const matches = reply?.matches.filter(({ tournament }) => !only || only.includes(tournament));
    if (!matches || (!matches.length && host.hidden)) return;
    const { drawArranged } = await import("./arranged-list.js");
    if (turn === asked) drawArranged(host, matches, { few, withNames: !only, changed: refresh });
  }
  const whenSeen = () => document.hidden || refresh();
  setInterval(whenSeen, REFRESH_MS);
  for (const change of ["visibilitychange", "identity", "notice"]) document.addEventListener(change, whenSeen);
  refresh();
}
