// What can be done about another person: look them up, mute them, block them, report them.

import { boot, ensureMe, isDeleted, refreshMe, request, setMe } from "../../lib/api.js";
import { h, named } from "../../lib/dom.js";
import { tr } from "../../lib/messages.js";
import { attempt, note } from "../../lib/tell.js";
import { choose } from "../ui/dialog.js";
import { offerReport } from "./report.js";

/** @param {number} player @returns {"mute" | "block" | null} */
export function howIgnored(player) {
  if (boot.me?.blocked.some(({ id }) => id === player)) return "block";
  return boot.me?.muted.some(({ id }) => id === player) ? "mute" : null;
}

/**
 * Mute or block a player, or undo that. A block that was made on another page, and is not shown here, stays.
 * @param {number} player
 * @param {"mute" | "block" | null} how
 * @param {"mute" | "block" | null} seen what the page showed when they chose
 */
export async function ignore(player, how, seen = howIgnored(player)) {
  await ensureMe();
  if (how !== "block" && seen !== "block") {
    await refreshMe();
    if (howIgnored(player) === "block") return note(tr("You have already blocked this player."));
  }
  setMe(await request("PUT", `/me/ignored/${player}`, { how }));
}

/** @param {Named} person @param {ChatMessage} [message] */
async function offerActions({ id, name }, message) {
  const how = howIgnored(id);
  /** @type {import("../ui/dialog.js").Choice<() => unknown>[]} */
  const choices = [{ label: tr("Profile"), value: () => open(`/players/${id}`) }];
  if (how) choices.push({ label: how === "mute" ? tr("Unmute") : tr("Unblock"), value: () => ignore(id, null, how) });
  else choices.push({ label: tr("Mute"), detail: tr("Hide what they write"), value: () => ignore(id, "mute", how) });
  if (how !== "block")
    choices.push({
      label: tr("Block"),
      detail: tr("Mute, and never be seated with them"),
      value: () => ignore(id, "block"),
    });
  choices.push({
    label: tr("Report"),
    detail: message ? tr("Show this message to the moderators") : tr("Tell the moderators"),
    value: () => offerReport({ id, name }, message),
  });
  await (await choose(name, null, choices))?.();
}

/**
 * Make a player's name a button that opens these actions, unless it is mine, the computer's or a deleted player's.
 * @param {Named} person
 * @param {ChatMessage} [message] that it stands before
 */
export function personButton(person, message) {
  if (person.id < 0 || isDeleted(person) || person.id === boot.me?.id)
    return h("span", { class: "name" }, named(person.name));
  return h(
    "button",
    { type: "button", class: "name", onclick: () => attempt(() => offerActions(person, message)) },
    named(person.name),
  );
}
