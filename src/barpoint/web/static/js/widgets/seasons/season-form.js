// The form for a season's name and points, which both creates and edits one.

import { Refusal } from "../../lib/api.js";
import { h } from "../../lib/dom.js";
import { figure, tr, trc } from "../../lib/messages.js";
import { plainDigits } from "../../lib/words.js";
import { checkbox, field, onSubmit, wholeNumber } from "../ui/forms.js";

const USUAL = { name: "", points: { entry: 1, win: 2, places: [5, 3, 1], by_length: false }, best: null };

/** Parse points, which may have a decimal point or comma. @param {string} text @param {string} name of the field */
function amount(text, name) {
  const typed = plainDigits(text).trim().replace(/[,٫]/, ".");
  if (/^\d*(\.\d+)?$/.test(typed)) return Number(typed);
  throw new Refusal({ code: "malformed", detail: tr("Points must be a number, 0 or more."), field: name });
}

/** A comma parts two places. Where spaces part them, one between digits is a decimal comma. @param {string} text */
function placesFrom(text) {
  const typed = plainDigits(text).trim();
  const places = typed.split(/[\s;]/.test(typed) ? /[,;/]*[\s;/]+|,$/ : /[,/]/);
  return places.filter(Boolean).map((place) => amount(place, "points.places"));
}

/** Write points as `amount` reads them, with no mark for thousands. @param {number} points */
const typed = (points) => (points < 10_000 && Number.isInteger(points) ? figure(points) : String(points));

/**
 * @param {string} label of its button
 * @param {(options: Record<string, unknown>) => Promise<void>} save
 * @param {Pick<Api["SeasonView"], "name" | "points" | "best">} [season] what it shows at first
 */
export function seasonForm(label, save, season = USUAL) {
  const { entry = 0, win = 0, places = [], by_length } = season.points ?? USUAL.points;
  const number = { inputmode: "decimal", autocomplete: "off" };
  const form = h(
    "form",
    { class: "halves season-form" },
    field(trc("of an event", "Name"), { name: "name", value: season.name, dir: "auto", autocomplete: "off" }),
    field(tr("Points for entering"), { name: "points.entry", value: typed(entry), ...number }),
    field(tr("Points for a win"), { name: "points.win", value: typed(win), ...number }),
    checkbox(tr("Multiply a win by the match's length"), { name: "by_length", checked: by_length }),
    field(tr("Points for 1st, 2nd, 3rd place and so on"), {
      name: "points.places",
      value: places.map(typed).join(", "),
      autocomplete: "off",
    }),
    field(tr("How many of a player's best events count"), {
      name: "best",
      value: season.best && figure(season.best),
      placeholder: tr("All of them"),
      inputmode: "numeric",
      autocomplete: "off",
    }),
    h("button", { class: "primary" }, label),
  );
  return onSubmit(form, (values) =>
    save({
      name: values.name,
      points: {
        entry: amount(values["points.entry"], "points.entry"),
        win: amount(values["points.win"], "points.win"),
        places: placesFrom(values["points.places"]),
        by_length: "by_length" in values,
      },
      best: values.best.trim() ? wholeNumber(values.best, "best") : null,
    }),
  );
}

/** Open a new season's page. Until it loads, its form cannot make another. @param {{id: string}} season @param {HTMLFormElement} form */
export function goTo(season, form) {
  location.assign(`/seasons/${season.id}`);
  form.inert = true;
  addEventListener("pageshow", () => location.reload());
}
