// A season as the server last gave it.

import { boot, get, request } from "../lib/api.js";

let current = /** @type {Api["SeasonView"]} */ (boot.season);
/** Counts requests, so that a slow reply cannot replace a newer one. */
let asked = 0;

export const latest = () => current;
export const path = `/seasons/${current.id}`;

/** Fires "season". @param {Promise<Api["SeasonView"]>} reply */
async function receive(reply) {
  const turn = ++asked;
  const view = await reply;
  if (turn !== asked) return;
  current = view;
  document.dispatchEvent(new Event("season"));
}

export const refresh = () => receive(get(path));

/** Send a change, and show the season that comes back. @param {string} method @param {string} route @param {unknown} body */
export const change = (method, route, body) => receive(request(method, path + route, body));
