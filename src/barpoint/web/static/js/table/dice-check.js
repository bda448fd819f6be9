// Checking a finished table's dice against what this browser kept during play.

import { get } from "../lib/api.js";
import { rollsIn } from "../lib/dice-memory.js";
import { h } from "../lib/dom.js";
import { tr, trn } from "../lib/messages.js";
import { fromHex, hmac, sha256, toHex } from "../lib/sha256.js";
import { recall } from "../lib/storage.js";
import { SIDE_NAMES, sentences } from "../lib/words.js";
import { openDialog } from "../widgets/dialog.js";

/** @typedef {import("../lib/dice-memory.js").Kept} Kept */

const FAIR_BYTES = 252;

/**
 * Whether the seed used was this browser's. Another is the server's fault only if it took ours, and that
 * confirmation stood: otherwise the player may have confirmed somewhere else.
 * @param {Kept | null} kept @param {Seat} you @param {string} used @param {Changes<GameEvent>["changes"]} changes
 * @returns {[boolean | null, string]}
 */
function seedFinding(kept, you, used, changes) {
  if (kept?.seeds.includes(used))
    return [true, tr("The random seed that this browser made afterwards went into every roll.")];
  const accepted = kept?.accepted?.[you];
  const since = changes.filter(({ seq }) => seq > (accepted ?? 0)).flatMap(({ events }) => events);
  const undone = since.some((event) => event.type === "left" || (event.type === "lapsed" && event.seat === you));
  if (accepted && !undone)
    return [false, tr("The seed used for you is not the one that the server took from this browser.")];
  return [
    null,
    tr(
      "Whether your seed was used is unknown here: play did not start on a confirmation that arrived from this browser.",
    ),
  ];
}

/** @param {number[]} secret @param {BySeat<string>} seeds @param {number} n */
function rollNumber(secret, seeds, n) {
  const digest = hmac(secret, [...new TextEncoder().encode(`${seeds.white}:${seeds.orange}:${n}`)]);
  return digest
    .filter((byte) => byte < FAIR_BYTES)
    .slice(0, 2)
    .map((byte) => (byte % 6) + 1)
    .join("");
}

/** @param {Table} table @param {Seat | undefined} you */
export async function checkDice(table, you) {
  /** @type {[{seeds: BySeat<string>, rolls: Dice[], secret: string}, Changes<GameEvent>]} */
  const [dice, { changes }] = await Promise.all([get(`/tables/${table.id}/dice`), get(`/tables/${table.id}/events`)]);
  /** @type {Kept | null} */
  const kept = recall(`dice.${table.id}`);
  const secret = fromHex(dice.secret);
  const commitment = kept?.commitment ?? table.commitment;
  const recorded = changes.flatMap(({ events }) => rollsIn(events));
  const computed = recorded.map((_, n) => rollNumber(secret, dice.seeds, n));
  const listed = dice.rolls.map((roll) => roll.join(""));
  const wrong = computed.findIndex((roll, n) => roll !== recorded[n] || roll !== listed[n]);
  const seen = Object.entries(kept?.seen ?? {});
  /** @param {number} seq */
  const computedUpTo = (seq) =>
    computed.slice(0, changes.filter((change) => change.seq <= seq).flatMap(({ events }) => rollsIn(events)).length);

  /** Each finding: whether it holds (null if it cannot be known here), and what to say. @type {[boolean | null, string][]} */
  const findings = [];
  /** @param {boolean} holds @param {string} yes @param {string} no */
  const find = (holds, yes, no) => findings.push([holds, holds ? yes : no]);
  find(
    toHex(sha256(secret)) === commitment,
    kept?.beforePlay
      ? tr("The secret that the server has now revealed matches the fingerprint it showed this browser before play.")
      : tr("The secret that the server has now revealed matches the fingerprint it showed."),
    tr("The revealed secret does not match the fingerprint shown earlier: the server changed it."),
  );
  if (!kept?.beforePlay)
    findings.push([
      null,
      tr("This browser did not see the table before play, so it cannot vouch for when that fingerprint was made."),
    ]);
  const seed = you && seedFinding(kept, you, dice.seeds[you], changes);
  if (seed) findings.push(seed);
  find(
    wrong < 0 && listed.length === recorded.length,
    trn(
      "The one roll was worked out again here from the secret and both seeds, with the same result.",
      "All {count} rolls were worked out again here from the secret and both seeds, with the same result.",
      recorded.length,
    ),
    tr("Roll {number} is not what the secret and the seeds give.", {
      number: (wrong < 0 ? recorded.length : wrong) + 1,
    }),
  );
  if (seen.length) {
    find(
      seen.every(([seq, rolls]) => computedUpTo(Number(seq)).join(" ").endsWith(rolls)),
      tr("Every roll that this browser saw live is in the record, unchanged."),
      tr("The record differs from the rolls that this browser saw live."),
    );
  }

  const fair = findings.every(([holds]) => holds !== false);
  const conclusion = !kept?.beforePlay
    ? tr(
        "If the players saw this fingerprint before play, the rolls were fixed before the first move, and could not be fitted to a position.",
      )
    : seed?.[0] === null
      ? tr(
          "If the seed used for you was your own, the rolls were fixed before the first move, and could not be fitted to a position.",
        )
      : tr("So the rolls were fixed before the first move, and could not be fitted to a position.");
  const figures = [
    [tr("Fingerprint"), commitment],
    [tr("Secret"), dice.secret],
    [tr("{name}'s seed", { name: SIDE_NAMES.white }), dice.seeds.white],
    [tr("{name}'s seed", { name: SIDE_NAMES.orange }), dice.seeds.orange],
    [tr("Rolls"), computed.join(" ")],
  ];
  openDialog(
    fair ? tr("The dice check out") : tr("The dice do not check out"),
    h(
      "ul",
      { class: "findings" },
      findings.map(([holds, text]) => h("li", { class: String(holds) }, text)),
    ),
    fair &&
      h(
        "p",
        {},
        sentences(
          conclusion,
          tr("No check can show that a host who reads their own database did not know them early."),
        ),
      ),
    h(
      "details",
      {},
      h("summary", {}, tr("The figures")),
      h(
        "dl",
        { class: "figures" },
        figures.flatMap(([name, value]) => [h("dt", {}, name), h("dd", {}, value)]),
      ),
    ),
  );
}
