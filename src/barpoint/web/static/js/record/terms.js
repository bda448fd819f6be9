// The form for who played a recorded match, by which rules, and in which tournament.

import { SEATS } from "../board/sides.js";
import { byId, fill, formById, h, inputById } from "../lib/dom.js";
import { tr } from "../lib/messages.js";
import { dotted, pairText } from "../lib/words.js";
import { onSubmit } from "../widgets/ui/forms.js";

export const termsForm = formById("terms-form");
const chooser = inputById("pairing");
/** @type {Api["OpenPairing"][]} */
let offered = [];

/** @param {{tournament?: string | null, pairing?: number | null}} match */
const keyOf = ({ tournament, pairing }) => (tournament ? `${tournament}/${pairing}` : "");

/** @param {string} name */
const control = (name) => /** @type {HTMLInputElement} */ (termsForm.elements.namedItem(name));

/** @param {Seat} seat */
const scoreOf = (seat) => Number(control(`${seat}_score`).value);

/** @param {Record<string, string | number | boolean>} values */
export function fillTerms(values) {
  for (const [name, value] of Object.entries(values)) {
    if (typeof value === "boolean") control(name).checked = value;
    else control(name).value = String(value);
  }
  showWhatApplies();
}

function showWhatApplies() {
  const money = control("length").value === "0";
  control("crawford").disabled = money;
  control("jacoby").disabled = control("beavers").disabled = !money;
  byId("pairing-note").hidden = !chooser.value;
  const oneAway = SEATS.filter((seat) => scoreOf(seat) === Number(control("length").value) - 1);
  byId("crawford-note").hidden = oneAway.length !== 1 || !control("crawford").checked;
}

/** Fill in the chosen tournament match's names and rules. */
export function takePairing() {
  const match = offered.find((each) => keyOf(each) === chooser.value);
  if (match) fillTerms({ ...match.players, length: match.length, variant: match.variant });
}

/** @param {Api["OpenPairing"][]} pairings @param {string} chosen */
export function offerPairings(pairings, chosen) {
  offered = pairings;
  const options = pairings.map((each) => {
    const [value, round] = [keyOf(each), tr("Round {number}", { number: each.round })];
    const label = dotted(pairText(each.players.white, each.players.orange), each.name, round);
    return h("option", { value, selected: value === chosen }, label);
  });
  fill(chooser, h("option", { value: "" }, tr("Not a tournament match")), options);
  byId("pairing-field").hidden = !pairings.length;
  showWhatApplies();
}

/** @param {Api["DraftTerms"]} terms @param {Api["OpenPairing"][]} pairings */
export function showTerms(terms, pairings) {
  const { players, length, crawford = true, jacoby = false, beavers = false, variant = "standard", date } = terms;
  offerPairings(pairings, keyOf(terms));
  fillTerms({ ...players, length, crawford, jacoby, beavers, variant, date: date ?? "" });
  fillTerms({ white_score: terms.score?.white ?? 0, orange_score: terms.score?.orange ?? 0 });
}

/** @param {(terms: object) => unknown} save */
export function onTerms(save) {
  termsForm.addEventListener("input", showWhatApplies);
  onSubmit(termsForm, (values) => {
    const { white, orange, length, variant, date } = values;
    const [tournament, pairing] = chooser.value.split("/");
    const rules = { crawford: control("crawford").checked, jacoby: "jacoby" in values, beavers: "beavers" in values };
    const match = tournament ? { tournament, pairing: Number(pairing) } : {};
    const score = { white_score: scoreOf("white"), orange_score: scoreOf("orange") };
    return save({ white, orange, length: Number(length), variant, date: date || null, ...score, ...rules, ...match });
  });
}
