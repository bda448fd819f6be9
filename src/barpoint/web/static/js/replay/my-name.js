// Asks whoever uploaded a match which of its players they are. The library remembers the name for every match.

import { SEATS } from "../board/sides.js";
import { get, request } from "../lib/api.js";
import { button, fill } from "../lib/dom.js";
import { tr } from "../lib/messages.js";
import { searchable } from "../lib/search.js";
import { attempt } from "../lib/tell.js";

/** @param {HTMLElement} host @param {BySeat<string>} players */
export async function askMyName(host, players) {
  /** @type {Api["Aliases"] | null} */
  const known = await get("/me/aliases").catch(() => null);
  const mine = new Set(known?.names.map(searchable));
  // If both names are mine, adding one would change nothing.
  if (!known || SEATS.some((seat) => mine.has(searchable(players[seat])))) return;
  /** @param {string} name */
  async function claim(name) {
    const { names } = await get("/me/aliases");
    await request("PUT", "/me/aliases", { names: [...names, name] });
    location.reload();
  }
  const names = SEATS.map((seat) => players[seat]);
  fill(
    host,
    names.map((name) => button(tr("I am {name}", { name }), () => attempt(() => claim(name)))),
  ).hidden = searchable(names[0]) === searchable(names[1]);
}
