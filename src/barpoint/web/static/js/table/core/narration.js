// What happens at a refereed table, in words. Each sentence has two forms: for the player who acted, and for the rest.

import { other } from "../../board/sides.js";
import { tr } from "../../lib/messages.js";
import { pointsText, scoreline, sentences, stepsText, tokensText, VARIANT_NAMES } from "../../lib/words.js";
import { MISSES_TO_FORFEIT, namesAt, ownSeat } from "../../widgets/tables/seats.js";

/** @typedef {[mine: string, theirs: string]} Wording */

/**
 * Return the form of a sentence about `seat` that fits the reader: with "you", or with the player's name.
 * @param {Table} table
 * @param {Seat | undefined} you
 * @param {Seat} seat
 * @param {(name: string) => Wording | null} tell
 */
const about = (table, you, seat, tell) => tell(namesAt(table)[seat])?.[seat === ownSeat(table, you) ? 0 : 1] ?? null;

/**
 * Describe an event, or return null if it needs no words.
 * @param {GameEvent} event
 * @param {Table} table
 * @param {Seat | undefined} you
 * @param {StepEffect[]} [effects] of each step of a move, where known
 * @returns {string | null}
 */
export function sentence(event, table, you, effects = []) {
  switch (event.type) {
    case "game_started": {
      if (event.start?.dice)
        return tr("Play goes on from a position, with {dice} to play.", { dice: event.start.dice.join("-") });
      if (event.start) return tr("Play goes on from a position.");
      if (!table.match) return null;
      const { number, starter } = event;
      const game = nameInRotation(table, event.variant);
      return sentences(
        game
          ? tr("Game {number}: {game}.", { number, game })
          : event.crawford
            ? tr("Game {number}: the Crawford game, with no cube.", { number })
            : tr("Game {number}.", { number }),
        starter &&
          about(table, you, starter, (name) => [
            tr("You won the last game, and start."),
            tr("{name} won the last game, and starts.", { name }),
          ]),
      );
    }
    case "opening": {
      const [high, low] = [Math.max(...event.dice), Math.min(...event.dice)];
      if (high === low) return tr("Both threw a {face}: a tie. Again!", { face: high });
      const starter = event.dice[0] === high ? "white" : "orange";
      if (event.afresh)
        return about(table, you, starter, (name) => [
          tr("You won the opening throw, {high} against {low}, and roll both dice.", { high, low }),
          tr("{name} won the opening throw, {high} against {low}, and rolls both dice.", { name, high, low }),
        ]);
      return about(table, you, starter, (name) => [
        tr("You won the opening throw, {high} against {low}.", { high, low }),
        tr("{name} won the opening throw, {high} against {low}.", { name, high, low }),
      ]);
    }
    case "game_ended":
      return sentences(
        event.how === "mother" && motherText(table, you, event.winner),
        about(table, you, event.winner, (name) => wonPoints(event.kind, name, pointsText(event.points))),
      );
    case "game_drawn":
      return event.why === "mothers"
        ? tr("Both mothers are pinned, so the game is drawn.")
        : tr("Neither side can move, so the game is drawn.");
    default:
      return "seat" in event ? about(table, you, event.seat, (name) => actionText(event, name, effects)) : null;
  }
}

/**
 * Return a game's name if the table plays several in turn, as Tavli does.
 * @param {Table} table @param {Table["variant"]} [variant] by default the present game
 */
export const nameInRotation = (table, variant = table.variant) =>
  (table.match?.rotation[variant] && VARIANT_NAMES[variant]) || null;

/** Say which game of several is being played, if the table plays several. @param {Table} table */
export function gameText(table) {
  const game = nameInRotation(table);
  return game && tr("Game {number}: {game}.", { number: table.match?.game ?? 1, game });
}

/** Say what is special about the game that a table has just moved on to, if anything. @param {Table} table */
export function nextGameText(table) {
  const game = nameInRotation(table);
  return game ? tr("Next is {game}.", { game }) : table.match?.crawford && tr("Next is the Crawford game.");
}

/** @param {Table} table @param {Seat | undefined} you @param {Seat} winner */
export const motherText = (table, you, winner) =>
  about(table, you, winner, (name) => [
    tr("You pinned the mother, the last checker on the start."),
    tr("{name} pinned the mother, the last checker on the start.", { name }),
  ]);

/**
 * Return what each step of a play has done once the play is over: a pin that a later step lifts does not count.
 * @param {Step[]} steps @param {StepEffect[]} effects @returns {StepEffect[]}
 */
export const lastingEffects = (steps, effects) =>
  effects.map(({ hits, pins, releases }, index) => ({
    hits,
    pins: pins && !effects.some((later, n) => n > index && later.releases && steps[n][0] === steps[index][1]),
    releases: releases && !effects.some((each, n) => each.pins && steps[n][1] === steps[index][0]),
  }));

/** @param {Step} played @param {Partial<StepEffect>} [effect] */
function stepText(played, { hits, pins, releases } = {}) {
  const step = stepsText([played]);
  if (hits) return tr("{step} (hit)", { step });
  if (pins) return releases ? tr("{step} (release and pin)", { step }) : tr("{step} (pin)", { step });
  return releases ? tr("{step} (release)", { step }) : step;
}

/** @param {GameEvent} event @param {string} name @param {StepEffect[]} effects @returns {Wording | null} */
function actionText(event, name, effects) {
  switch (event.type) {
    case "rolled": {
      const [high, low] = [Math.max(...event.dice), Math.min(...event.dice)];
      return [
        tr("You rolled {high} and {low}.", { high, low }),
        tr("{name} rolled {high} and {low}.", { name, high, low }),
      ];
    }
    case "moved": {
      if (!event.steps.length) return [tr("You could not move."), tr("{name} could not move.", { name })];
      const lasting = lastingEffects(event.steps, effects);
      const steps = event.steps.map((step, index) => stepText(step, lasting[index])).join(" ");
      if (event.forced)
        return [
          tr("Your only play was made for you: {steps}.", { steps }),
          tr("{name} had only one play: {steps}.", { name, steps }),
        ];
      return [tr("You played {steps}.", { steps }), tr("{name} played {steps}.", { name, steps })];
    }
    case "doubled":
      return doubled(name, event.value);
    case "took": {
      const { value } = event;
      return [tr("You took the cube at {value}.", { value }), tr("{name} took the cube at {value}.", { name, value })];
    }
    case "beavered": {
      const { value } = event;
      return [
        tr("You beavered to {value}, and keep the cube.", { value }),
        tr("{name} beavered to {value}, and keeps the cube.", { name, value }),
      ];
    }
    case "passed":
      return event.timed_out
        ? [
            tr("You did not answer in time, and so passed."),
            tr("{name} did not answer in time, and so passed.", { name }),
          ]
        : [tr("You passed."), tr("{name} passed.", { name })];
    case "give_up":
      return offered(event.kind, name);
    case "accepted":
      return event.timed_out
        ? [
            tr("You did not answer in time, and so accepted the offer."),
            tr("{name} did not answer in time, and so accepted the offer.", { name }),
          ]
        : [tr("You accepted the offer."), tr("{name} accepted the offer.", { name })];
    case "denied":
      return event.timed_out
        ? [
            tr("You did not answer in time, and so denied the offer."),
            tr("{name} did not answer in time, and so denied the offer.", { name }),
          ]
        : [tr("You denied the offer."), tr("{name} denied the offer.", { name })];
    case "missed": {
      const miss = { name, number: event.misses, most: MISSES_TO_FORFEIT };
      const played = event.misses < MISSES_TO_FORFEIT && tr("The server made the move.");
      return [
        sentences(tr("You ran out of time (miss {number} of {most}).", miss), played),
        sentences(tr("{name} ran out of time (miss {number} of {most}).", miss), played),
      ];
    }
    case "forfeited":
      return forfeited(event.why, name);
    default:
      return null;
  }
}

/** @param {string} name @param {number} value @returns {Wording} */
function doubled(name, value) {
  return [tr("You doubled to {value}.", { value }), tr("{name} doubled to {value}.", { name, value })];
}

/** @param {"misses" | "clock" | "idle" | "resigned" | "ruling"} why @param {string} name @returns {Wording} */
function forfeited(why, name) {
  if (why === "misses") return [tr("You missed a third turn."), tr("{name} missed a third turn.", { name })];
  if (why === "clock")
    return [tr("You ran out of time on the clock."), tr("{name} ran out of time on the clock.", { name })];
  if (why === "idle")
    return [tr("You did not move for seven days."), tr("{name} did not move for seven days.", { name })];
  if (why === "ruling")
    return [tr("The director ruled against you."), tr("The director ruled against {name}.", { name })];
  return [tr("You resigned the match."), tr("{name} resigned the match.", { name })];
}

/** @param {Kind} kind @param {string} name @returns {Wording} */
function offered(kind, name) {
  if (kind === "normal")
    return [tr("You offered to give up a normal game."), tr("{name} offered to give up a normal game.", { name })];
  if (kind === "gammon")
    return [tr("You offered to give up a gammon."), tr("{name} offered to give up a gammon.", { name })];
  return [tr("You offered to give up a backgammon."), tr("{name} offered to give up a backgammon.", { name })];
}

/** @param {Kind} kind @param {string} name @param {string} worth @returns {Wording} */
function offeredWorth(kind, name, worth) {
  const offer = { name, worth };
  if (kind === "normal")
    return [
      tr("You offered to give up a normal game ({worth}).", offer),
      tr("{name} offered to give up a normal game ({worth}).", offer),
    ];
  if (kind === "gammon")
    return [
      tr("You offered to give up a gammon ({worth}).", offer),
      tr("{name} offered to give up a gammon ({worth}).", offer),
    ];
  return [
    tr("You offered to give up a backgammon ({worth}).", offer),
    tr("{name} offered to give up a backgammon ({worth}).", offer),
  ];
}

/** @param {Kind} kind @param {string} name @param {string} points @returns {Wording} */
function wonPoints(kind, name, points) {
  const win = { name, points };
  if (kind === "normal")
    return [tr("You won a normal game: {points}.", win), tr("{name} won a normal game: {points}.", win)];
  if (kind === "gammon") return [tr("You won a gammon: {points}.", win), tr("{name} won a gammon: {points}.", win)];
  return [tr("You won a backgammon: {points}.", win), tr("{name} won a backgammon: {points}.", win)];
}

/** @param {Kind | "match"} what @param {string} name @returns {Wording} */
function won(what, name) {
  if (what === "match") return [tr("You won the match."), tr("{name} won the match.", { name })];
  if (what === "normal") return [tr("You won a normal game."), tr("{name} won a normal game.", { name })];
  if (what === "gammon") return [tr("You won a gammon."), tr("{name} won a gammon.", { name })];
  return [tr("You won a backgammon."), tr("{name} won a backgammon.", { name })];
}

/** @param {Table} table @param {Seat | undefined} you @param {BySeat<number>} score @param {"now" | "final" | "interrupted"} when */
export function scoreText(table, you, score, when) {
  const leader = score.white >= score.orange ? "white" : "orange";
  const lead = { name: namesAt(table)[leader], score: scoreline(score[leader], score[other(leader)]) };
  const [level, mine, theirs] = {
    now: [tr("It is level at {score}.", lead), tr("It is {score} to you.", lead), tr("It is {score} to {name}.", lead)],
    final: [
      tr("It ended level at {score}.", lead),
      tr("It ended {score} to you.", lead),
      tr("It ended {score} to {name}.", lead),
    ],
    interrupted: [
      tr("Until then it was level at {score}.", lead),
      tr("Until then it was {score} to you.", lead),
      tr("Until then it was {score} to {name}.", lead),
    ],
  }[when];
  return score.white === score.orange ? level : leader === ownSeat(table, you) ? mine : theirs;
}

/**
 * Describe the table's state: who must decide what, or who has won.
 * @param {Table} table
 * @param {Seat | undefined} you
 */
export function situationText(table, you) {
  const { awaiting, offer, result, cube } = table;
  if (result) {
    const { winner } = table.verdict ?? result;
    return sentences(about(table, you, winner, (name) => won(table.match ? "match" : result.kind, name)));
  }
  if (!awaiting)
    return table.status === "cancelled" ? tr("This table was cancelled.") : tr("The game has not started.");
  const name = namesAt(table)[awaiting.seat];
  const mine = awaiting.seat === ownSeat(table, you);
  const value = cube?.value ?? 1;
  if (offer) {
    const worth = worthText(table, offer.points);
    return sentences(
      about(table, you, other(awaiting.seat), (rival) => offeredWorth(offer.kind, rival, worth)),
      mine ? tr("Accept or deny?") : tr("{name} must answer.", { name }),
    );
  }
  if (awaiting.action === "take_or_pass") {
    const choice = { name, value: 4 * value, worth: worthText(table, value) };
    const [question, wait] = table.may_beaver
      ? [
          tr("Take, beaver to {value}, or pass and lose {worth}?", choice),
          tr("{name} must take, beaver or pass.", choice),
        ]
      : [tr("Take, or pass and lose {worth}?", choice), tr("{name} must take or pass.", choice)];
    return sentences(
      about(table, you, other(awaiting.seat), (rival) => doubled(rival, 2 * value)),
      mine ? question : wait,
    );
  }
  if (awaiting.action === "opening_dice") return tr("Opening roll: {white}'s die, then {orange}'s.", namesAt(table));
  if (awaiting.action === "dice") return tr("Enter {name}'s roll.", { name });
  if (awaiting.action === "double_or_dice") return tr("{name} may double, or enter a roll.", { name });
  if (awaiting.action === "double_or_roll")
    return mine ? tr("Your turn: double, or roll.") : tr("{name} may double or roll.", { name });
  return mine ? tr("You to move.") : tr("{name} to move.", { name });
}

/** @param {Table} table @param {number} points */
function worthText({ wager, limit, match }, points) {
  return wager && !match ? tokensText(Math.min(wager * points, limit)) : pointsText(points);
}
