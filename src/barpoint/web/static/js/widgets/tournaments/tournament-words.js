// A tournament in words, for every page that mentions one.

import { figure, locale, tr, trc, trn } from "../../lib/messages.js";
import { commaList, dotted, timerText, tokensText, VARIANT_NAMES } from "../../lib/words.js";

/** @typedef {Api["ListedTournament"] | Api["TournamentView"]} Heading */

export const FORMAT_NAMES = {
  knockout: tr("Knockout"),
  swiss: tr("Swiss"),
  round_robin: tr("Round robin"),
  double_elimination: tr("Double elimination"),
};

const TIME = /** @type {const} */ ({ hour: "numeric", minute: "2-digit" });
const DAY = /** @type {const} */ ({ weekday: "short", day: "numeric", month: "short" });

/** In the reader's time zone, which is named, since the link may have come from another. @param {number} at */
export const startText = (at) => new Date(at).toLocaleString(locale, { ...DAY, ...TIME, timeZoneName: "short" });

/** With its day, unless that is today. @param {number} at */
export function timeText(at) {
  const date = new Date(at);
  return date.toLocaleString(locale, date.toDateString() === new Date().toDateString() ? TIME : { ...DAY, ...TIME });
}

/** Return a time as a `datetime-local` field holds it. @param {number} at */
export const localTime = (at) => new Date(at - new Date(at).getTimezoneOffset() * 60_000).toISOString().slice(0, 16);

/** @param {number} count */
export const playersText = (count) => trn("{count} player", "{count} players", count);

/** Whether the format is played in a bracket. @param {string} format */
export const hasBracket = (format) => format === "knockout" || format === "double_elimination";

/**
 * Name a round, such as "Semi-final".
 * @param {{format: string, bracket: string, round: number, rounds: number}} stage `rounds` of that bracket, or 0 if unknown
 */
export function roundName({ format, bracket, round, rounds }) {
  if (!hasBracket(format)) return tr("Round {round} of {rounds}", { round, rounds });
  const left = rounds - round;
  if (bracket === "final") return round > 1 ? tr("Second final") : trc("round", "Final");
  if (bracket === "losers") return left ? tr("Losers' round {round}", { round }) : tr("Losers' final");
  if (bracket === "consolation")
    return [tr("Consolation final"), tr("Consolation semi-final")][left] ?? tr("Consolation round {round}", { round });
  if (format === "double_elimination") return left ? tr("Round {round}", { round }) : tr("Winners' final");
  return [trc("round", "Final"), tr("Semi-final"), tr("Quarter-final")][left] ?? tr("Round {round}", { round });
}

/** @param {Heading} tournament */
function roundInPlay(tournament) {
  const { format, round_in_play: stage } = tournament;
  // A row of the list knows only the main bracket's size.
  const brackets = "brackets" in tournament ? tournament.brackets : [{ bracket: "main", rounds: tournament.rounds }];
  const rounds = brackets.find(({ bracket }) => bracket === stage.bracket)?.rounds ?? 0;
  return roundName({ format, ...stage, rounds });
}

/** Say who ruled on a match, and why. @param {{reason: string | null, by_moderator: boolean}} ruling */
export function rulingWords({ reason, by_moderator }) {
  if (by_moderator) return reason ? tr("A moderator's ruling: {reason}", { reason }) : tr("By a moderator's ruling");
  return reason ? tr("Ruling: {reason}", { reason }) : tr("By the director's ruling");
}

/** In a league every round is played at once. @param {Heading} tournament */
export const isLeague = ({ format, terms }) =>
  format === "round_robin" && (terms.venue === "board" || Boolean(terms.turn_days || terms.play_by_days));

/** @param {Heading} tournament */
export function progressText(tournament) {
  const { status, starts_at, backdated } = tournament;
  const date = new Date(tournament.date).toLocaleDateString(locale, { dateStyle: "medium" });
  if (backdated && status !== "cancelled") return tr("Played on {date}", { date });
  if (status === "open")
    return starts_at ? tr("Starts {time}", { time: startText(starts_at) }) : tr("Open for entries");
  if (status === "running") return isLeague(tournament) ? tr("Running") : roundInPlay(tournament);
  return status === "finished" ? tr("Finished on {date}", { date }) : tr("Cancelled on {date}", { date });
}

/** @param {Api["TournamentTerms"]} terms */
function formatText({ format, consolation }) {
  if (consolation === "progressive") return tr("Knockout with progressive consolation");
  return consolation ? tr("Knockout with consolation") : FORMAT_NAMES[format];
}

/** @param {Api["TournamentTerms"]} terms */
function lengthsText({ length, lengths = [] }) {
  const steps = lengths.filter((each, index) => each !== lengths[index - 1]);
  if (steps.length > 1) return tr("matches to {lengths} by round", { lengths: commaList(steps.map(figure)) });
  return tr("matches to {length}", { length: steps[0] ?? length });
}

/** @param {Heading} tournament */
export function termsLine({ terms }) {
  return dotted(
    formatText(terms),
    VARIANT_NAMES[terms.variant],
    lengthsText(terms),
    terms.venue === "board" ? tr("at real boards") : timerText(terms),
    terms.play_by_days && trn("{count} day to play", "{count} days to play", terms.play_by_days),
    terms.draw === "rating" && tr("seeded"),
    terms.invited_only && tr("invited only"),
    terms.rated && tr("rated"),
    terms.fee && tr("fee {tokens}", { tokens: tokensText(terms.fee) }),
  );
}
