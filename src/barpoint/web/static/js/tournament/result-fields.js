// The fields for a match's winner and score, which a director's ruling and a player's report share.

import { SEATS } from "../board/sides.js";
import { Refusal } from "../lib/api.js";
import { h } from "../lib/dom.js";
import { tr } from "../lib/messages.js";
import { checkbox, field, wholeNumber } from "../widgets/ui/forms.js";

/**
 * @param {import("./tournament.js").Tournament} tournament
 * @param {Api["PairingView"]} pairing
 * @param {import("./result-words.js").Result} shown what they hold at first
 */
export function resultFields({ entrants, atBoard }, pairing, { winner, score }) {
  const sides = SEATS.map((seat) => ({ seat, ...entrants[pairing[seat] ?? pairing.white] }));
  const winners = sides.map(({ id, name }) =>
    checkbox(tr("{name} wins", { name }), { type: "radio", name: "winner", value: id, checked: id === winner }),
  );
  const points = sides.map(({ seat, name }) =>
    field(tr("Points of {name}", { name }), {
      name: seat,
      value: score?.[seat],
      placeholder: tr("Optional"),
      inputmode: "numeric",
      autocomplete: "off",
    }),
  );
  const scores = h("div", { class: "halves" }, points);
  /** Give the higher score to the new winner. @param {{target: HTMLInputElement}} event */
  const onchange = ({ target }) => {
    const inputs = [...scores.querySelectorAll("input")];
    const [won, lost] = Number(target.value) === pairing.white ? inputs : inputs.reverse();
    if (won.value && Number(won.value) < Number(lost.value)) [won.value, lost.value] = [lost.value, won.value];
  };
  return [h("div", { role: "radiogroup", "aria-label": tr("Winner"), onchange }, winners), atBoard && scores];
}

/** Return those fields' values as the API takes them. @param {Record<string, string>} values */
export function resultFrom({ winner, white, orange }) {
  if (!winner) throw new Refusal({ code: "malformed", detail: tr("Choose the winner.") });
  if (white === undefined) return { winner: Number(winner) }; // online, the score is the table's
  const typed = white.trim() || orange.trim();
  const score = typed ? { white: wholeNumber(white, "score"), orange: wholeNumber(orange, "score") } : null;
  return { winner: Number(winner), score };
}
