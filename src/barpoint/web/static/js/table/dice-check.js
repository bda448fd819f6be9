// Checking a finished table's dice against what this browser kept during play.

import { get } from "../lib/api.js";
import { recallDice, rollsIn, secretsSeen } from "../lib/dice-memory.js";
import { h } from "../lib/dom.js";
import { tr, trn } from "../lib/messages.js";
import { fromHex, hmac, sha256, toHex } from "../lib/sha256.js";
import { dateOf, SIDE_NAMES, sentences } from "../lib/words.js";
import { openDialog } from "../widgets/ui/dialog.js";

/** @typedef {import("../lib/dice-memory.js").DiceMemory} DiceMemory */

/**
 * The part of a table that one secret decided: all of it, unless the club was restored from a backup meanwhile.
 * @typedef {object} Period
 * @property {string} secret
 * @property {string | null} commitment as this browser first saw it, or else as the server gives it now
 * @property {DiceMemory | null} memory
 * @property {number} rolls how many the table had by its end
 * @property {number} seq its last. What this browser saw later under this secret, a restore has undone
 */

const FAIR_BYTES = 252;

/** @param {Table} table @param {Api["DiceProof"]} dice @returns {Period[]} oldest first */
function periodsOf(table, dice) {
  const last = { secret: dice.secret, commitment: table.commitment, rolls: Infinity, seq: Infinity };
  return [...dice.earlier, last].map(({ secret, commitment, rolls, seq }, n) => {
    const memory = recallDice(table.id, dice.earlier[n - 1]?.restored_at ?? null);
    return { secret: secret ?? "", commitment: memory?.commitment ?? commitment, memory, rolls, seq };
  });
}

/** @param {Api["EarlierSecret"]} earlier */
const restoreText = ({ restored_at, rolls }) =>
  tr(
    "On {date} the club was restored from a backup. This table's secret may have been revealed by then, so it got a new one, from roll {number} on.",
    { date: dateOf(restored_at), number: rolls + 1 },
  );

/**
 * Check that the seed used for me was this browser's. A different seed counts against the server only if it accepted
 * ours and that confirmation stood, since the player may have confirmed on another device.
 * @param {Period[]} periods @param {Seat} you @param {string} used @param {Changes<GameEvent>["changes"]} changes
 * @returns {[boolean | null, string]}
 */
function seedFinding(periods, you, used, changes) {
  if (periods.some(({ memory }) => memory?.seeds.includes(used)))
    return [true, tr("The random seed that this browser made afterwards went into every roll.")];
  const notUndone = periods.findLast(({ memory, seq }) => memory?.accepted?.[you] && memory.accepted[you] <= seq);
  const accepted = notUndone?.memory?.accepted?.[you];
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

/**
 * Compute roll `n` from the secret and both seeds, as the server does.
 * @param {number[]} secret
 * @param {BySeat<string>} seeds
 * @param {number} n
 */
function rollNumber(secret, seeds, n) {
  const digest = hmac(secret, [...new TextEncoder().encode(`${seeds.white}:${seeds.orange}:${n}`)]);
  return digest
    .filter((byte) => byte < FAIR_BYTES)
    .slice(0, 2)
    .map((byte) => (byte % 6) + 1)
    .join("");
}

/** Check a table's dice, and show the findings in a dialog. @param {Table} table @param {Seat | undefined} you */
export async function checkDice(table, you) {
  if (table.terms.own_dice) {
    const text = tr("The players threw their own dice and entered each roll. The server cannot vouch for any of them.");
    return void openDialog(tr("These dice cannot be checked"), h("p", {}, text));
  }
  /** @type {[Api["DiceProof"] & {seeds: BySeat<string>}, Changes<GameEvent>]} */
  const [dice, { changes }] = await Promise.all([get(`/tables/${table.id}/dice`), get(`/tables/${table.id}/events`)]);
  const periods = periodsOf(table, dice);
  /** @param {number} n */
  const periodOfRoll = (n) => /** @type {Period} */ (periods.find(({ rolls }) => n < rolls));
  const beforePlay = periods.some(({ memory }, n) => memory?.beforePlay && !periods[n - 1]?.rolls);
  const recorded = changes.flatMap(({ events }) => rollsIn(events));
  const computed = recorded.map((_, n) => rollNumber(fromHex(periodOfRoll(n).secret), dice.seeds, n));
  const listed = dice.rolls.map((roll) => roll.join(""));
  const wrong = computed.findIndex((roll, n) => roll !== recorded[n] || roll !== listed[n]);
  const witnessed = periods.flatMap(({ memory, seq: last }) =>
    Object.entries(memory?.seen ?? {}).map(([seq, rolls]) => ({
      seq: Number(seq),
      rolls,
      stands: Number(seq) <= last,
    })),
  );
  const seen = witnessed.filter(({ stands }) => stands);
  const undone =
    seen.length < witnessed.length || secretsSeen(table.id) > periods.filter(({ memory }) => memory).length;
  /** @param {number} seq */
  const computedUpTo = (seq) =>
    computed.slice(0, changes.filter((change) => change.seq <= seq).flatMap(({ events }) => rollsIn(events)).length);

  /** Each finding: whether it holds (null if it cannot be known here), and what to say. @type {[boolean | null, string][]} */
  const findings = [];
  /** @param {boolean} holds @param {string} yes @param {string} no */
  const find = (holds, yes, no) => findings.push([holds, holds ? yes : no]);
  find(
    periods.every(({ secret, commitment }) => toHex(sha256(fromHex(secret))) === commitment),
    dice.earlier.length
      ? tr("Each secret that the server has now revealed matches the fingerprint it showed.")
      : beforePlay
        ? tr("The secret that the server has now revealed matches the fingerprint it showed this browser before play.")
        : tr("The secret that the server has now revealed matches the fingerprint it showed."),
    tr("The revealed secret does not match the fingerprint shown earlier: the server changed it."),
  );
  if (!beforePlay)
    findings.push([
      null,
      tr("This browser did not see the table before play, so it cannot vouch for when that fingerprint was made."),
    ]);
  const seed = you && seedFinding(periods, you, dice.seeds[you], changes);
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
  for (const earlier of dice.earlier) findings.push([null, restoreText(earlier)]);
  if (undone)
    findings.push([null, tr("A restore undid some of the play that this browser saw, so that cannot be checked.")]);
  if (seen.length) {
    find(
      seen.every(({ seq, rolls }) => computedUpTo(seq).join(" ").endsWith(rolls)),
      undone
        ? tr("Every other roll that this browser saw live is in the record, unchanged.")
        : tr("Every roll that this browser saw live is in the record, unchanged."),
      tr("The record differs from the rolls that this browser saw live."),
    );
  }

  const fair = findings.every(([holds]) => holds !== false);
  // A server could choose among secrets, unless the player's seed came after the last one that gave a roll.
  const ownSeedCameLater = you && periodOfRoll(recorded.length - 1).memory?.seeds.includes(dice.seeds[you]);
  const drawnLate = dice.earlier.some(({ rolls }) => rolls < recorded.length) && !ownSeedCameLater;
  const conclusion = drawnLate
    ? tr(
        "The seeds may have been known before the new secret was drawn, so that it was drawn at random rests on the host's word. From then on the rolls were fixed.",
      )
    : !beforePlay
      ? tr(
          "If the players saw this fingerprint before play, the rolls were fixed before the first move, and could not be fitted to a position.",
        )
      : seed?.[0] === null
        ? tr(
            "If the seed used for you was your own, the rolls were fixed before the first move, and could not be fitted to a position.",
          )
        : tr("So the rolls were fixed before the first move, and could not be fitted to a position.");
  const figures = [
    ...periods.flatMap(({ commitment, secret }, n) => [
      [n ? tr("Fingerprint after the restore") : tr("Fingerprint"), commitment],
      [n ? tr("Secret after the restore") : tr("Secret"), secret],
    ]),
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
