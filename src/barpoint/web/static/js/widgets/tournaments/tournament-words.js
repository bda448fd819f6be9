// A tournament in words, for every page that mentions one.

import { locale, tr, trc, trn } from "../../lib/messages.js";
import { dotted, timerText, tokensText, VARIANT_NAMES } from "../../lib/words.js";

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

/** @param {number} count */
export const playersText = (count) => trn("{count} player", "{count} players", count);

/** @param {{format: string, bracket: string, round: number, rounds: number}} stage `rounds` of that bracket */
export function roundName({ format, bracket, round, rounds }) {
  if (format !== "knockout") return tr("Round {round} of {rounds}", { round, rounds });
  if (bracket === "consolation")
    return (
      [tr("Consolation final"), tr("Consolation semi-final")][rounds - round] ??
      tr("Consolation round {round}", { round })
    );
  return (
    [trc("round", "Final"), tr("Semi-final"), tr("Quarter-final")][rounds - round] ?? tr("Round {round}", { round })
  );
}

/** In a league every round is played at once. @param {Heading} tournament */
export const isLeague = ({ format, terms }) =>
  format === "round_robin" && (terms.venue === "board" || Boolean(terms.turn_days));

/** @param {Heading} tournament */
export function progressText(tournament) {
  const { status, starts_at, ended_at, created_at } = tournament;
  if (status === "open")
    return starts_at ? tr("Starts {time}", { time: startText(starts_at) }) : tr("Open for entries");
  if (status === "running") return isLeague(tournament) ? tr("Running") : roundName({ ...tournament, bracket: "main" });
  const date = new Date(ended_at ?? created_at).toLocaleDateString(locale, { dateStyle: "medium" });
  return status === "finished" ? tr("Finished on {date}", { date }) : tr("Cancelled on {date}", { date });
}

/** @param {Heading} tournament */
export function termsLine({ format, terms }) {
  return dotted(
    terms.consolation ? tr("Knockout with consolation") : FORMAT_NAMES[format],
    VARIANT_NAMES[terms.variant],
    tr("matches to {length}", { length: terms.length }),
    terms.venue === "board" ? tr("at real boards") : timerText(terms),
    terms.rated && tr("rated"),
    terms.fee && tr("fee {tokens}", { tokens: tokensText(terms.fee) }),
  );
}
