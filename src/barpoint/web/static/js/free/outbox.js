// The commands that I have sent to a free board and not seen answered, so that I can be told if one was lost.

import { boot, get } from "../lib/api.js";
import { tr, trn } from "../lib/messages.js";
import { andList, sentences, stepsText } from "../lib/words.js";

/** @typedef {{type: string} & Record<string, unknown>} Command */
/** @typedef {(command: Command) => boolean} Send */

/**
 * For each command, the event that answers it, and what to say if it was lost or did arrive.
 * @type {Record<string, {event: string, lost?: string, arrived?: string}>}
 */
const FOLLOWED = {
  place: { event: "placed" },
  throw: {
    event: "threw",
    lost: tr("Your throw did not reach the server, so it was not made."),
    arrived: tr("Your throw did reach the server."),
  },
  undo: {
    event: "undone",
    lost: tr("Your Undo did not reach the server, so it was not made."),
    arrived: tr("Your Undo did reach the server."),
  },
  setup: {
    event: "laid_out",
    lost: tr("Your Setup for play did not reach the server, so it was not made."),
    arrived: tr("Your Setup for play did reach the server."),
  },
  adjust: {
    event: "laid_out",
    lost: tr("Your turn of the cube did not reach the server, so it was not made."),
    arrived: tr("Your turn of the cube did reach the server."),
  },
  permit: {
    event: "permitted",
    lost: tr("Your choice of who may move did not reach the server, so it was not made."),
    arrived: tr("Your choice of who may move did reach the server."),
  },
};

/** @param {Command} command */
const stepOf = ({ source, target }) => stepsText([[Number(source), Number(target)]]);

/** Return the sentences that say that these commands were lost. @param {Command[]} commands */
export function notMade(commands) {
  const steps = commands.filter(({ type }) => type === "place").map(stepOf);
  const others = commands
    .filter(({ type }) => type !== "place")
    .map(({ type }) => FOLLOWED[type]?.lost ?? tr("Your change did not reach the server, so it was not made."));
  const moves = trn(
    "Your move {steps} did not reach the server, so it was not made.",
    "Your moves {steps} did not reach the server, so they were not made.",
    steps.length,
    { steps: andList(steps) },
  );
  return sentences(steps.length && moves, ...new Set(others));
}

/** @param {Command} command */
const arrived = (command) =>
  FOLLOWED[command.type].arrived ?? tr("Your move {step} did reach the server.", { step: stepOf(command) });

/** Remove from a list the command that an event answers. @param {Command[]} commands @param {FreeEvent} event */
function removeAnswered(commands, event) {
  const index = commands.findIndex(({ type }) => FOLLOWED[type].event === event.type);
  if (index >= 0 && event.player === boot.me?.id) commands.splice(index, 1);
}

export class Outbox {
  /** @type {Command[]} */
  #unanswered = [];
  /** What was unanswered when the connection broke, and the last seq seen. @type {{commands: Command[], seq: number} | null} */
  #cutOff = null;

  /** @param {Command} command */
  sent(command) {
    if (command.type in FOLLOWED) this.#unanswered.push(command);
  }

  /** @param {FreeEvent} event */
  heard(event) {
    removeAnswered(this.#unanswered, event);
  }

  refused() {
    this.#unanswered.shift();
  }

  /** @param {number} seq */
  cutOff(seq) {
    if (!this.#unanswered.length) return;
    this.#cutOff ??= { commands: [], seq };
    this.#cutOff.commands.push(...this.#unanswered);
    this.#unanswered = [];
  }

  /**
   * Return a sentence on whether the commands that a broken connection left unanswered arrived, or null if there were
   * none.
   * @param {Table} table
   */
  async outcome(table) {
    if (!this.#cutOff) return null;
    const { commands, seq } = this.#cutOff;
    this.#cutOff = null;
    /** @type {Changes<FreeEvent>} */
    const { changes } = await get(`/tables/${table.id}/events?after=${seq}`).catch((refusal) => {
      // The next frame asks again.
      this.#cutOff = { commands: [...commands, ...(this.#cutOff?.commands ?? [])], seq };
      throw refusal;
    });
    const lost = [...commands];
    for (const change of changes.filter((each) => each.seq <= table.seq))
      for (const event of change.events) removeAnswered(lost, event);
    return lost.length ? notMade(lost) : arrived(commands[commands.length - 1]);
  }
}
