// The chat at any kind of table.

import { boot, ensureMe, post } from "../../lib/api.js";
import { byId, fill, formById, h, inputById, swatch } from "../../lib/dom.js";
import { figure, isolated, tr, trn } from "../../lib/messages.js";
import { recall, remember } from "../../lib/storage.js";
import { announce, note } from "../../lib/tell.js";
import { commaList, shownName } from "../../lib/words.js";
import { howIgnored, personButton } from "../people/people.js";
import { onSubmit } from "../ui/forms.js";
import { openSheet } from "../ui/sheet.js";
import { noteSeen, seen } from "./seen.js";

/** @type {Map<number, ChatMessage>} */
const messages = new Map();
const lines = byId("chat-lines");
const opened = performance.now();
// Messages that arrive this soon were written before the page opened, and are not announced.
const BACKLOG_MS = 1500;
const NOTE_LETTERS = 60;
const MOST_COUNTED = 99;
const LAST_READ = `read.${boot.table}`;

const inView = () => Boolean(lines.offsetParent);

/** @param {ChatMessage} message */
const fromOthers = ({ player }) => player !== boot.me?.id && !howIgnored(player);

function countUnread() {
  if (inView() && messages.size) {
    const newest = Math.max(...messages.keys());
    remember(LAST_READ, newest, "sessionStorage");
    noteSeen("chat", newest);
  }
  const lastRead = Math.max(seen.chat, recall(LAST_READ, "sessionStorage") ?? 0);
  const count = inView() ? 0 : [...messages.values()].filter((each) => each.id > lastRead && fromOthers(each)).length;
  for (const badge of [byId("unread"), byId("chat-unread")])
    badge.textContent = count ? figure(Math.min(count, MOST_COUNTED)) : "";
  byId("unread-words").textContent = count ? trn("{count} unread message", "{count} unread messages", count) : "";
}

function draw() {
  const heard = [...messages.values()].filter(({ player }) => !howIgnored(player)).sort((a, b) => a.id - b.id);
  fill(
    lines,
    heard.map((message) =>
      h(
        "p",
        {},
        message.seat ? swatch(message.seat) : h("small", {}, tr("watching"), " "),
        personButton({ id: message.player, name: message.name }, message),
        " ",
        h("bdi", {}, message.text),
      ),
    ),
  );
  lines.scrollTo(0, lines.scrollHeight);
  countUnread();
}

/** @param {{messages: ChatMessage[]}} frame */
export function onChat(frame) {
  const fresh = frame.messages.filter((message) => !messages.has(message.id) && fromOthers(message));
  for (const message of frame.messages) messages.set(message.id, message);
  draw();
  const last = fresh.at(-1);
  if (!last) return;
  if (performance.now() - opened < BACKLOG_MS) return;
  const name = shownName(last.name);
  const letters = [...last.text];
  const room = NOTE_LETTERS - [...name].length - 2;
  const line = (/** @type {string} */ text) => `${isolated(name)}: ${isolated(text)}`;
  // A note lies over the page, so it must not be long enough to hide the board.
  if (!inView()) note(line(letters.length > room ? `${letters.slice(0, room).join("")}…` : last.text));
  if (inView() || letters.length > room) announce(line(last.text));
}

const spectatorWarning = h(
  "small",
  { id: "chat-hush", class: "muted", hidden: true },
  tr("The players cannot read your messages until this table ends."),
);
formById("chat-form").before(spectatorWarning);

/**
 * Tell spectators that the players cannot read their messages until the table ends.
 * @param {TableFrame<GameEvent>} frame
 */
export function showAudience({ table, you }) {
  spectatorWarning.hidden = Boolean(you) || !["waiting", "playing"].includes(table.status);
}

/** @param {Presence} presence */
export function showWatchers({ watchers, spectators }) {
  const element = byId("watchers");
  element.textContent = watchers ? trn("{count} watching", "{count} watching", watchers) : "";
  element.title = commaList(spectators.map(({ name }) => isolated(shownName(name))));
}

/** @param {string} begun what was typed before the field had the focus */
export function writeInChat(begun) {
  const input = inputById("chat-text");
  if (!input.offsetParent) openSheet("chat");
  input.value += begun;
  input.focus();
}

onSubmit(formById("chat-form"), async ({ text }) => {
  await ensureMe();
  await post(`/tables/${boot.table}/commands`, { type: "chat", text });
  const input = inputById("chat-text");
  if (input.value === text) input.value = "";
});

document.addEventListener("me", draw);
for (const change of ["tab", "visibilitychange"]) document.addEventListener(change, countUnread);
addEventListener("resize", countUnread);
