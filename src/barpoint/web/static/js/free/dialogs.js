// The free board's dialogs: turning the cube, changing the game, and who may move.

import { boot } from "../lib/api.js";
import { button, h, redraw } from "../lib/dom.js";
import { tr } from "../lib/messages.js";
import { gameName } from "../lib/words.js";
import { inviteCode, inviteLink } from "../widgets/people/invite.js";
import { namesAt } from "../widgets/tables/seats.js";
import { closeWhen, openDialog } from "../widgets/ui/dialog.js";
import { checkbox } from "../widgets/ui/forms.js";

/** @typedef {import("./outbox.js").Send} Send */

const LARGEST_CUBE = 4096;

/** @param {Table} table @param {Send} send @param {AbortSignal} signal */
export function turnCube(table, send, signal) {
  const doubled = Math.min(LARGEST_CUBE, 2 * (table.cube?.value ?? 1));
  const names = namesAt(table);
  /** @param {string} label @param {number} cube @param {Seat | null} owner */
  const choice = (label, cube, owner) =>
    button(label, () => {
      send({ type: "adjust", cube, owner });
      dialog.close();
    });
  const choices = [
    choice(tr("Turn to {value}, on {name}'s side", { value: doubled, name: names.white }), doubled, "white"),
    choice(tr("Turn to {value}, on {name}'s side", { value: doubled, name: names.orange }), doubled, "orange"),
    choice(tr("Turn to {value}, in the middle", { value: doubled }), doubled, null),
    choice(tr("Back to 1, in the middle"), 1, null),
  ];
  const dialog = closeWhen(openDialog(tr("The cube"), h("div", { class: "choices" }, choices)), signal);
}

/** Ask which game to set up. Tavli is not among them, since each of its games is. @param {Send} send @param {AbortSignal} signal */
export function changeGame(send, signal) {
  const games = boot.club.games.filter((variant) => variant !== "tavli");
  const choices = games.map((variant) =>
    button(gameName(variant), () => {
      send({ type: "setup", variant });
      dialog.close();
    }),
  );
  const dialog = closeWhen(openDialog(tr("Change the game"), h("div", { class: "choices" }, choices)), signal);
}

const movers = h("div");

/**
 * Update the host's list of spectators who may be allowed to move.
 * @param {Table} table
 * @param {Named[]} spectators
 * @param {Send} send
 */
export function drawMovers(table, spectators, send) {
  const permitted = table.free?.permitted ?? [];
  const names = new Map([...permitted, ...spectators].map(({ id, name }) => [id, name]));
  const people = [...names].sort(([a], [b]) => a - b);
  /** @param {[number, string]} person */
  const box = ([player, name]) =>
    checkbox(name, {
      value: player,
      onchange({ target }) {
        if (!send({ type: "permit", player, allowed: target.checked })) target.checked = !target.checked;
      },
    });
  redraw(movers, people, () =>
    people.length
      ? people.map(box)
      : h("p", { class: "muted" }, tr("Nobody is watching yet. Those who do will be listed here.")),
  );
  for (const input of movers.querySelectorAll("input"))
    input.checked = permitted.some(({ id }) => id === Number(input.value));
}

/** @param {Table} table @param {boolean} isHost @param {AbortSignal} signal */
export function showPeople(table, isHost, signal) {
  closeWhen(
    openDialog(
      tr("Invite"),
      inviteLink(table.id),
      inviteCode(table.id),
      isHost && [h("h3", {}, tr("Let a spectator move too")), movers],
    ),
    signal,
  );
}
