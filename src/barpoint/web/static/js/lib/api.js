// The HTTP API, and who is using this page.

import { byId } from "./dom.js";

/**
 * @type {{
 *   me: Me | null,
 *   club: {name: string, registration_open: boolean, min_turn_seconds: number, invite: {base: string, local_only: boolean}},
 *   table?: string, review?: string, player?: number,
 * }}
 */
export const boot = JSON.parse(byId("boot").textContent ?? "");

export class Refusal extends Error {
  /** @param {{code: string, detail: string, field?: string | null}} problem */
  constructor({ code, detail, field }) {
    super(detail);
    this.code = code;
    this.field = field ?? null;
  }
}

/**
 * @param {string} method
 * @param {string} path
 * @param {unknown} [body]
 * @returns {Promise<any>}
 */
export async function request(method, path, body) {
  const sent = body instanceof Blob ? body : JSON.stringify(body);
  // `keepalive` lets a preference be saved while the page is being left.
  const reply = await fetch(`/api${path}`, { method, body: sent, keepalive: method === "PATCH" }).catch(() => null);
  if (reply?.status === 204) return null;
  const content = await reply?.json().catch(() => null);
  if (reply?.ok && content) return content;
  throw new Refusal(
    content?.code ? content : { code: "unreachable", detail: "The server cannot be reached. Try again." },
  );
}

/** @param {string} path */
export const get = (path) => request("GET", path);

/** @param {string} path @param {unknown} [body] */
export const post = (path, body = {}) => request("POST", path, body);

/** @param {Me} me */
export function setMe(me) {
  const isNew = me.id !== boot.me?.id;
  boot.me = me;
  document.dispatchEvent(new Event("me"));
  if (isNew) document.dispatchEvent(new Event("identity"));
  return me;
}

/** @type {Promise<Me> | null} */
let arriving = null;

/**
 * A visitor becomes a guest the first time that they do something.
 * @param {string} [name] renames the player if it is given and differs
 * @returns {Promise<Me>}
 */
export async function ensureMe(name) {
  if (boot.me) return name && name !== boot.me.name ? setMe(await request("PATCH", "/me", { name })) : boot.me;
  // Another tab may have arrived since this page loaded; a second guest would take its cookie.
  arriving ??= get("/me")
    .catch(async (refusal) => {
      if (refusal.code !== "unknown_caller") throw refusal;
      return (await post("/guests", name ? { name } : {})).player;
    })
    .then(setMe)
    .finally(() => {
      arriving = null;
    });
  return arriving;
}

export async function refreshMe() {
  if (boot.me) setMe(await get("/me"));
}

let leaving = false;
addEventListener("pageshow", () => {
  leaving = false;
});

/**
 * Go to the table that `open` gives. A double click opens one.
 * @param {() => Promise<Table>} open
 * @param {string} [hash]
 */
export async function goToTable(open, hash = "") {
  if (leaving) return;
  leaving = true;
  try {
    await ensureMe();
    location.assign(`/t/${(await open()).id}${hash}`);
  } catch (refusal) {
    leaving = false;
    throw refusal;
  }
}

/** Open a table and go to it. @param {Record<string, unknown>} options */
export const openTable = (options, path = "/tables") => goToTable(() => post(path, options));
