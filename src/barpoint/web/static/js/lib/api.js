// The HTTP API, and who is using this page.

import { parseNotingBots } from "./bots.js";
import { byId } from "./dom.js";
import { tr } from "./messages.js";
import { storedName } from "./words.js";

/**
 * @type {{
 *   me: Me | null,
 *   club: {name: string, registration_open: boolean, members_only: boolean, passwords: boolean, min_turn_seconds: number, games: Terms["variant"][], invite: {base: string, local_only: boolean}},
 *   table?: string, review?: string, player?: number, frame?: TableFrame<any>, position?: PositionReply,
 *   visit?: Api["Visit"], tournament?: Api["TournamentView"], season?: Api["SeasonView"], lead?: Api["ClubLead"],
 *   lessons?: Lesson[], upload?: {seat: Seat | null} | null,
 * }}
 */
export const boot = parseNotingBots(byId("boot").textContent ?? "");

/** An error reply from the API, with its code, its sentence, and the field that caused it. */
export class Refusal extends Error {
  /** @param {{code: string, detail: string, field?: string | null}} problem */
  constructor({ code, detail, field }) {
    super(detail);
    this.code = code;
    this.field = field ?? null;
  }
}

/** Tells the browser's other tabs, which share its login, to fetch the current player again. */
const otherTabs = new BroadcastChannel("me");
const CHANGES_ME = /^\/(me|guests|accounts|logins)\b/;

/**
 * Call the API as `boot.me`, and return the reply or throw a `Refusal`. The server refuses the call if the browser has
 * since logged in as someone else.
 * @param {string} method
 * @param {string} path
 * @param {unknown} [body]
 * @param {{asGuest?: boolean}} [options] `asGuest`: refuse it also if this guest has since registered
 * @returns {Promise<any>}
 */
export async function request(method, path, body, { asGuest = false } = {}) {
  const { me } = boot;
  const player = me ? `${asGuest && me.guest ? "guest " : ""}${me.id}` : method !== "GET" && "nobody";
  try {
    const content = await send(method, path, body, player ? { "Barpoint-Player": player } : {});
    if (method !== "GET" && CHANGES_ME.test(path)) otherTabs.postMessage(null);
    return content;
  } catch (refusal) {
    if (refusal instanceof Refusal && ["login_changed", "unknown_caller"].includes(refusal.code)) await checkMe();
    throw refusal;
  }
}

/**
 * @param {string} method
 * @param {string} path
 * @param {unknown} [body]
 * @param {Record<string, string>} [headers]
 * @returns {Promise<any>}
 */
async function send(method, path, body, headers) {
  const sent = body instanceof Blob ? body : JSON.stringify(body);
  // `keepalive` lets a preference be saved while the page is being left.
  const keepalive = method === "PATCH";
  const reply = await fetch(`/api${path}`, { method, headers, body: sent, keepalive }).catch(() => null);
  if (reply?.status === 204) return null;
  const content = await reply
    ?.text()
    .then(parseNotingBots)
    .catch(() => null);
  if (reply?.ok && content) return content;
  throw new Refusal(
    content?.code ? content : { code: "unreachable", detail: tr("The server cannot be reached. Try again.") },
  );
}

/** @param {string} path */
export const get = (path) => request("GET", path);

/** @param {string} path @param {unknown} [body] */
export const post = (path, body = {}) => request("POST", path, body);

/** Counts changes of login, so that a reply which was requested before one can be recognised as stale. */
let version = 0;

/**
 * Store the current player and fire "me". Fire "identity" too if it is a different person, or nobody.
 * @template {Me | null} T
 * @param {T} me
 */
export function setMe(me) {
  const isNew = me?.id !== boot.me?.id;
  version++;
  boot.me = me;
  document.dispatchEvent(new Event("me"));
  if (isNew) document.dispatchEvent(new Event("identity"));
  return me;
}

/** @type {Promise<void> | null} */
let asking = null;

/** Bring `boot.me` into line with the browser's login. */
function syncMe() {
  version++;
  asking ??= askWhoIAm().finally(() => {
    asking = null;
  });
  return asking;
}

/** @returns {Promise<void>} */
async function askWhoIAm() {
  const asked = version;
  const me = await send("GET", "/me").catch((refusal) => {
    if (refusal.code !== "unknown_caller") throw refusal;
    return null;
  });
  if (asked !== version) return askWhoIAm();
  if (JSON.stringify(me) !== JSON.stringify(boot.me)) setMe(me);
}

/** Run `syncMe`, ignoring an unreachable server: the next focus or reconnection tries again. */
const checkMe = () =>
  syncMe().catch((error) => {
    if (!(error instanceof Refusal)) throw error;
  });

otherTabs.onmessage = checkMe;
for (const occasion of ["focus", "online"]) addEventListener(occasion, checkMe);
addEventListener("pageshow", ({ persisted }) => persisted && checkMe());
document.addEventListener("visibilitychange", () => document.hidden || checkMe());

/** Fetch `boot.me` again, here and in the other tabs. */
export async function refreshMe() {
  otherTabs.postMessage(null);
  await syncMe();
}

/** @type {Promise<Me> | null} */
let becomingGuest = null;

/** @param {string} [name] @returns {Promise<Me>} */
async function becomeGuest(name) {
  // Another tab may have made a guest since this page loaded, and a second guest would replace its cookie.
  await syncMe();
  return boot.me ?? setMe((await post("/guests", name ? { name } : {})).player);
}

/**
 * Return the current player, first making a guest if the visitor is not one yet.
 * @param {string} [name] renames a guest if it is given and differs; never an account, which logs in by its name
 * @returns {Promise<Me>}
 */
export async function ensureMe(name) {
  if (!boot.me) {
    becomingGuest ??= becomeGuest(name).finally(() => {
      becomingGuest = null;
    });
  }
  const me = boot.me ?? /** @type {Me} */ (await becomingGuest);
  if (!name || !me.guest || storedName(name) === me.name) return me;
  try {
    return setMe(await request("PATCH", "/me", { name }, { asGuest: true }));
  } catch (refusal) {
    if (boot.me?.id === me.id && !boot.me.guest) return boot.me;
    throw refusal;
  }
}

/** Whether a player has deleted their account. Nobody else can take this name. @param {Named} player */
export const isDeleted = (player) => player.name === "Deleted player";

let leaving = false;
addEventListener("pageshow", () => {
  leaving = false;
});

/**
 * Go to the table that `open` returns. A second call meanwhile, as from a double click, is ignored.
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
