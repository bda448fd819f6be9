// The form for a tournament's name and terms, which both creates and edits one. Its fields are in terms-form.html.

import { boot, Refusal } from "../../lib/api.js";
import { byId, h } from "../../lib/dom.js";
import { tr, trn } from "../../lib/messages.js";
import { gameName, plainDigits, timerText } from "../../lib/words.js";
import { SeasonField } from "../seasons/season-field.js";
import { offerClocks, timedTerms, usualGame } from "../tables/terms.js";
import { hasBracket, isLeague, localTime, roundName } from "../tournaments/tournament-words.js";
import { onSubmit, valuesOf, wholeNumber } from "../ui/forms.js";
import { RoundLengths } from "./round-lengths.js";

/** @typedef {Record<string, string>} Values */

const AS_BEFORE = "same";

/** @param {string} text */
function prizesFrom(text) {
  const shares = plainDigits(text)
    .split(/[\s,;/%]+/)
    .filter(Boolean);
  if (shares.every((share) => /^\d{1,3}$/.test(share))) return shares.map(Number);
  const detail = tr("Give the prizes as whole percentages, such as 50, 30, 20.");
  throw new Refusal({ code: "malformed", detail, field: "prizes" });
}

/** Whether losers play on, in a consolation or a losers' bracket. @param {Values} values */
const hasSecondBracket = ({ format, consolation }) =>
  format === "double_elimination" || (format === "knockout" && consolation !== "false");

/** Return the names of the rounds that can each have a length, in a tournament that has started. @param {Api["TournamentView"]} view */
function roundNames(view) {
  const { format, rounds } = view;
  const names = Array.from({ length: rounds }, (_, at) =>
    roundName({ format, bracket: "main", round: at + 1, rounds }),
  );
  if (format === "double_elimination") names.push(roundName({ format, bracket: "final", round: 1, rounds: 1 }));
  return names;
}

export class TermsForm {
  form = /** @type {HTMLFormElement} */ (
    document.importNode(/** @type {HTMLTemplateElement} */ (byId("terms-form")).content, true).firstElementChild
  );
  #more = /** @type {HTMLDetailsElement} */ (this.form.querySelector("details"));
  #lengths = new RoundLengths();
  season = new SeasonField();
  /** The timer of the tournament shown, if the form does not offer it. @type {Record<string, unknown>} */
  #earlierTimer = {};
  /** @type {Api["TournamentView"]["status"]} */
  #status = "open";
  #official = Boolean(boot.me?.moderator);

  /**
   * @param {string} label of its button
   * @param {(options: Record<string, unknown>, values: Values) => Promise<void>} save
   */
  constructor(label, save) {
    const { form } = this;
    form.querySelector(".round-lengths")?.append(...this.#lengths.elements);
    form.append(h("div", { class: "row whole" }, h("button", { class: "primary" }, label)));
    this.#more.before(this.season.element);
    this.#control("variant").value = usualGame();
    offerClocks(form);
    form.addEventListener("input", () => this.#followChoices());
    this.#followChoices();
    onSubmit(form, async (values) => {
      try {
        await save(this.options(), values);
      } catch (refusal) {
        if (refusal instanceof Refusal && refusal.field === "starts_at") refusal.field = this.#dateField();
        if (refusal instanceof Refusal && this.#more.contains(this.#control(refusal.field ?? "")))
          this.#more.open = true;
        throw refusal;
      }
    });
  }

  /** @param {string} name */
  #control(name) {
    return /** @type {HTMLInputElement & HTMLSelectElement} */ (this.form.elements.namedItem(name));
  }

  /** Show only the parts that apply: those for which every word of `data-only` holds. */
  #followChoices() {
    const values = valuesOf(this.form);
    const holding = [
      this.#status,
      ["open", "running"].includes(this.#status) && "unfinished",
      values.venue,
      this.#official && "official",
      values.format,
      `consolation-${values.consolation}`,
      hasBracket(values.format) && "bracket",
      values.format !== "round_robin" && "drawn",
      hasSecondBracket(values) && "second-bracket",
      values.venue === "online" && !this.#timer(values).turn_days && !this.#isArranged(values) && "live",
      this.#mayArrange(values) && "arrangeable",
      this.#isArranged(values) && "arranged",
    ];
    for (const part of this.form.querySelectorAll("[data-only]")) {
      const needed = part.getAttribute("data-only")?.split(" ") ?? [];
      part.toggleAttribute("hidden", !needed.every((word) => holding.includes(word)));
    }
  }

  /** @param {Values} values @returns {Record<string, unknown>} */
  #timer({ length, turn_seconds }) {
    if (turn_seconds === AS_BEFORE) return this.#earlierTimer;
    const { kind, length: _, ...timer } = timedTerms(Number(length), turn_seconds);
    return timer;
  }

  /** @param {Values} values */
  #mayArrange(values) {
    return values.format === "round_robin" && !(values.venue === "online" && this.#timer(values).turn_days);
  }

  /** @param {Values} values */
  #isArranged(values) {
    return this.#mayArrange(values) && "arranged" in values;
  }

  #dateField() {
    return this.#status === "finished" ? "played_at" : "starts_at";
  }

  #start() {
    const { value, validity } = this.#control(this.#dateField());
    if (!validity.badInput) return value ? new Date(value).getTime() : null;
    const detail = tr("Give both a day and a time, or neither.");
    throw new Refusal({ code: "malformed", detail, field: "starts_at" });
  }

  /** Return the form's values as the API takes them. A term that does not apply is sent as unset. */
  options() {
    const values = valuesOf(this.form);
    const { name, format, venue, variant, rounds, consolation } = values;
    const online = venue === "online" && {
      turn_seconds: null,
      ...this.#timer(values),
      rated: "rated" in values,
      fee: wholeNumber(values.fee, "fee"),
      prizes: prizesFrom(values.prizes),
      show_seconds: Number(values.show_seconds),
    };
    return {
      name,
      format,
      venue,
      variant,
      starts_at: this.#start(),
      length: Number(values.length),
      lengths: this.#lengths.from(Number(values.length)),
      rounds: format === "swiss" && rounds.trim() ? wholeNumber(rounds, "rounds") : null,
      consolation: format === "knockout" && (consolation === "progressive" ? consolation : consolation === "true"),
      consolation_length: (hasSecondBracket(values) && Number(values.consolation_length)) || null,
      bracket_size: (hasBracket(format) && Number(values.bracket_size)) || null,
      draw: format === "round_robin" ? "random" : values.draw,
      play_by_days: this.#isArranged(values) ? wholeNumber(values.play_by_days, "play_by_days") : null,
      invited_only: "invited_only" in values,
      season: this.season.value,
      clock: null,
      turn_days: null,
      rated: this.#official && "rated_at_board" in values,
      fee: 0,
      ...online,
    };
  }

  /** @param {Api["TournamentTerms"]} terms */
  #showTimes(terms) {
    const { clock, turn_days, turn_seconds, show_seconds } = terms;
    this.#earlierTimer = clock ? { clock } : turn_days ? { turn_days } : { turn_seconds };
    const [timer, toShow, values] = [this.#control("turn_seconds"), this.#control("show_seconds"), valuesOf(this.form)];
    /** @param {HTMLOptionElement} option */
    const same = ({ value }) =>
      JSON.stringify(this.#timer({ ...values, turn_seconds: value })) === JSON.stringify(this.#earlierTimer);
    if (![...timer.options].some(same)) timer.append(h("option", { value: AS_BEFORE }, timerText(terms)));
    timer.selectedIndex = [...timer.options].findIndex(same);
    if (![...toShow.options].some(({ value }) => Number(value) === show_seconds))
      toShow.append(h("option", { value: show_seconds }, trn("{count} second", "{count} seconds", show_seconds)));
    toShow.value = String(show_seconds);
  }

  /**
   * Fill a new form with a tournament's terms, and unfold those that are not the usual ones.
   * @param {Pick<Api["TournamentView"], "name" | "terms" | "starts_at">} tournament
   * @param {string[]} [rounds] their names, if they are known
   */
  fill({ name, terms, starts_at }, rounds) {
    const { format, venue, variant, lengths = [], consolation, consolation_length, bracket_size, draw, fee } = terms;
    const values = {
      ...{ name, format, venue, variant, consolation, consolation_length, bracket_size, draw, fee },
      rounds: terms.rounds,
      length: lengths[0] ?? terms.length,
      prizes: terms.prizes.join(", "),
      starts_at: starts_at && localTime(starts_at),
    };
    // A game that the club no longer offers is kept, and not silently changed.
    if (!boot.club.games.includes(variant)) this.#control("variant").append(new Option(gameName(variant), variant));
    for (const [field, value] of Object.entries(values)) this.#control(field).value = String(value ?? "");
    this.#control(venue === "board" ? "rated_at_board" : "rated").checked = terms.rated;
    this.#control("arranged").checked = Boolean(terms.play_by_days);
    if (terms.play_by_days) this.#control("play_by_days").value = String(terms.play_by_days);
    this.#control("invited_only").checked = Boolean(terms.invited_only);
    this.#lengths.show(lengths, rounds);
    this.#showTimes(terms);
    const unusual = [
      fee,
      terms.rated && venue === "online",
      lengths.length,
      consolation_length,
      bracket_size,
      terms.invited_only,
    ];
    this.#more.open = draw === "rating" || unusual.some(Boolean);
    this.#followChoices();
  }

  /** Fill a new form with a tournament, and show only what can still be changed. @param {Api["TournamentView"]} view */
  edit(view) {
    this.#status = view.status;
    this.#official = view.official;
    const running = view.status === "running";
    const rounds = running && !isLeague(view) ? roundNames(view) : [];
    this.fill(view, rounds);
    this.#control("played_at").value = localTime(view.date);
    this.season.show(view);
    if (rounds.length) this.#control("length").previousElementSibling?.replaceChildren(rounds[0]);
    this.#more.open ||= running;
  }
}
