// The form that sets up a league: a new one from the roster, or the next season of one.

import { boot, get, post } from "../../lib/api.js";
import { fill, h } from "../../lib/dom.js";
import { figure, tr, trc, trn } from "../../lib/messages.js";
import { attempt } from "../../lib/tell.js";
import { dotted, gameName } from "../../lib/words.js";
import { usualGame } from "../tables/terms.js";
import { checkbox, field, onSubmit, select, valuesOf } from "../ui/forms.js";
import { DivisionPicker } from "./division-picker.js";
import { goTo } from "./season-form.js";

const MOST_MOVED = 8;
const LONGEST_MATCH = 25;
const DAYS = [14, 30, 60, 90, 120, 180];
const USUAL = { venue: "online", variant: usualGame(), length: 7, rated: true, play_by_days: 60 };

/** @param {number} first @param {number} last */
const range = (first, last) => Array.from({ length: last - first + 1 }, (_, index) => first + index);

/** The field for how many go up and down. @param {number} move */
export const moveField = (move) =>
  select(
    tr("Players who go up and down"),
    { name: "move" },
    range(0, MOST_MOVED).map((count) => [count, figure(count)]),
    move,
  );

/** @param {Api["ProposedPlayer"]} player */
const remarkOn = ({ moved, tied, withdrew }) =>
  dotted(
    moved && { up: tr("promoted"), down: tr("relegated") }[moved],
    tied && tr("tied at the line"),
    withdrew && tr("withdrawn"),
  );

/** @param {Api["NextSeason"]} next */
const divisionsOf = (next) =>
  next.divisions.map(({ name, players }) => ({
    name,
    players: players.map((each) => ({ id: each.player, name: each.name, rating: each.rating, remark: remarkOn(each) })),
  }));

/** @param {Api["NextSeason"]} next */
const cautions = ({ finished, divisions }) =>
  [
    !finished && tr("Some matches are still to be played, so these divisions follow the tables as they stand."),
    divisions.some(({ players }) => players.some(({ tied }) => tied)) &&
      tr("Some players are tied at a line, and were parted by the order of entry. Move them if you decide otherwise."),
  ].map((text) => text && h("p", { class: "caution" }, text));

/** @param {typeof USUAL} terms @param {HTMLElement} move the field for how many go up and down */
function termsFields({ venue, variant, length, rated, play_by_days }, move) {
  /** @type {[string, string][]} */
  const venues = [
    ["online", tr("Online")],
    ["board", tr("At real boards")],
  ];
  /** @type {[number, string][]} */
  const lengths = range(1, LONGEST_MATCH).map((each) => [each, tr("Match to {length}", { length: each })]);
  /** @type {[number, string][]} */
  const days = [...new Set([...DAYS, play_by_days || USUAL.play_by_days])]
    .sort((a, b) => a - b)
    .map((count) => [count, trn("{count} day", "{count} days", count)]);
  /** @type {[string, string][]} */
  const games = [...new Set([...boot.club.games, variant])].map((each) => [each, gameName(each)]);
  return [
    select(trc("which one is played", "Game"), { name: "variant" }, games, variant),
    select(tr("Where"), { name: "venue" }, venues, venue),
    select(tr("Length"), { name: "length" }, lengths, length),
    move,
    select(tr("Time to play the matches"), { name: "days" }, [...days, [0, tr("No set date")]], play_by_days),
    checkbox(tr("Rated"), { name: "rated", checked: rated }),
  ];
}

/**
 * Return the divisions' options. What the form does not offer stays as last season had it, unless the venue changed.
 * @param {Record<string, string>} values
 * @param {Api["TournamentTerms"]} [earlier]
 */
function termsFrom({ venue, variant, length, days, rated }, earlier) {
  const kept = earlier?.venue === venue ? { ...earlier, lengths: [] } : {};
  const slow = "turn_days" in kept && kept.turn_days;
  const play_by_days = slow ? null : Number(days) || null;
  return { ...kept, venue, variant, length: Number(length), rated: Boolean(rated), play_by_days };
}

/** Only a league at real boards can do without a date: online it would be played in one sitting. @param {HTMLFormElement} form */
function followVenue(form) {
  const days = /** @type {HTMLSelectElement} */ (form.elements.namedItem("days"));
  const undated = days.options[days.length - 1];
  undated.disabled = valuesOf(form).venue === "online";
  if (undated.disabled && undated.selected) days.value = String(USUAL.play_by_days);
}

/** @param {{season: Api["SeasonView"], next: Api["NextSeason"]}} [following] a league, and its proposed next season */
export function leagueForm(following) {
  const { season, next } = following ?? {};
  const earlier = season?.divisions[0]?.terms;
  const picker = new DivisionPicker(next ? divisionsOf(next) : []);
  const warnings = h("div", { class: "stack whole", role: "status" }, next && cautions(next));
  const move = moveField(season?.move ?? 2);
  const form = h(
    "form",
    { class: "halves league-form" },
    field(trc("of an event", "Name"), { name: "name", dir: "auto", autocomplete: "off" }),
    termsFields(
      { ...USUAL, ...earlier, play_by_days: earlier ? (earlier.play_by_days ?? 0) : USUAL.play_by_days },
      move,
    ),
    warnings,
    picker.element,
    h("div", { class: "row whole finish" }, h("button", { class: "primary" }, tr("Create the league"))),
  );
  form.addEventListener("input", () => followVenue(form));
  followVenue(form);
  const game = /** @type {HTMLSelectElement} */ (form.elements.namedItem("variant"));
  game.addEventListener("change", () => attempt(() => picker.rateFor(game.value)));
  attempt(() => picker.rateFor(game.value));
  move.addEventListener("change", () =>
    attempt(async () => {
      if (!season) return;
      const proposed = await get(`/seasons/${season.id}/next?move=${valuesOf(form).move}`);
      picker.replace(divisionsOf(proposed));
      fill(warnings, cautions(proposed));
    }),
  );
  return onSubmit(form, async (values) => {
    const league = await post("/leagues", {
      name: values.name,
      move: Number(values.move),
      terms: termsFrom(values, earlier),
      divisions: picker.divisions.map(({ name, players }) => ({ name, players: players.map(({ id }) => id) })),
      previous: season?.id,
    });
    goTo(league, form);
  });
}
