// The free board's log of who threw and moved what, so that nobody can throw again unnoticed.

import { get } from "../lib/api.js";
import { byId, h, named, swatch } from "../lib/dom.js";
import { tr, trc } from "../lib/messages.js";
import { colourWord, stepsText, VARIANT_NAMES } from "../lib/words.js";
import { addToLog } from "../widgets/ui/tabs.js";

const LOGGED_CHANGES = 200;

/** @type {Record<string, string>} */
const names = {};

/** @param {{source: number, target: number}} event */
const stepOf = ({ source, target }) => stepsText([[source, target]]);

/** @param {FreeEvent} event @param {HTMLElement} name */
function line(event, name) {
  switch (event.type) {
    case "placed": {
      const step = stepOf(event);
      if (event.pin) return tr("{name} moved {step}, a pin", { name, step });
      return event.hit ? tr("{name} moved {step}, a hit", { name, step }) : tr("{name} moved {step}", { name, step });
    }
    case "threw": {
      const [first, second] = event.faces;
      if (first && second) return tr("{name} threw {first} and {second}", { name, first, second });
      return first
        ? tr("{name} threw a {face} with the first die", { name, face: first })
        : tr("{name} threw a {face} with the second die", { name, face: second ?? 0 });
    }
    case "linked":
      return event.linked ? tr("{name} linked the dice", { name }) : tr("{name} unlinked the dice", { name });
    case "permitted": {
      const spectator = named(names[event.spectator] ?? trc("who is let move", "Someone"));
      return event.allowed
        ? tr("{name} let {spectator} move", { name, spectator })
        : tr("{name} no longer lets {spectator} move", { name, spectator });
    }
    case "laid_out": {
      const game = VARIANT_NAMES[event.layout.situation.variant];
      return {
        setup: game
          ? tr("{name} set the checkers up for {game}", { name, game })
          : tr("{name} set the checkers up for play", { name }),
        adjust: tr("{name} set the dice, cube or score by hand", { name }),
        load: tr("{name} laid out a position", { name }),
      }[event.how];
    }
    case "won":
      return {
        normal: tr("{name} bore off the last checker: a simple win!", { name }),
        gammon: tr("{name} bore off the last checker: a gammon!", { name }),
        backgammon: tr("{name} bore off the last checker: a backgammon!", { name }),
      }[event.kind];
    default:
      return {
        board_opened: tr("{name} opened the board", { name }),
        sat: tr("{name} took a seat", { name }),
        stood: tr("{name} left their seat", { name }),
        closed: tr("{name} closed the board", { name }),
        undone: tr("{name} took the last change back", { name }),
      }[event.type];
  }
}

/** @param {Table} table */
export function learnNames({ seats, free }) {
  for (const person of [seats.white, seats.orange, ...(free?.permitted ?? [])])
    if (person) names[person.id] = person.name;
}

/** @param {FreeEvent} event @returns {string} the line as plain text */
export function logEvent(event) {
  const name = names[event.player] ?? tr("Someone");
  const words = h("span", {}, line(event, named(name)));
  addToLog(words, " ", "colour" in event && swatch(event.colour));
  if (event.type !== "placed") return words.textContent;
  // A screen reader gets the checker's colour in words.
  const move = { name, step: stepOf(event), colour: colourWord(event.colour) };
  if (event.pin) return tr("{name} moved {step}, a pin with {colour}.", move);
  return event.hit
    ? tr("{name} moved {step}, a hit with {colour}.", move)
    : tr("{name} moved {step} with {colour}.", move);
}

/** Fill the log anew from the server's record. @param {string} tableId @returns {Promise<number>} the last seq in it */
export async function reloadLog(tableId) {
  /** @type {Changes<FreeEvent>} */
  const past = await get(`/tables/${tableId}/events?last=${LOGGED_CHANGES}`);
  Object.assign(names, past.names);
  byId("log-lines").replaceChildren();
  for (const event of past.changes.flatMap(({ events }) => events)) logEvent(event);
  return past.changes.at(-1)?.seq ?? 0;
}
