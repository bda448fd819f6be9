// The dialogs in which a director changes something about one entrant, or swaps two.

import { Refusal } from "../../lib/api.js";
import { h } from "../../lib/dom.js";
import { locale, tr } from "../../lib/messages.js";
import { note } from "../../lib/tell.js";
import { sentences, tokensText } from "../../lib/words.js";
import { field, select } from "../../widgets/ui/forms.js";
import { directingDialog } from "../form-dialog.js";
import { change, latest, withdraw } from "../tournament.js";
import { enterOrInvite } from "./add-member.js";

/** Make a list of entrants to choose from. With only one, that one is chosen. @param {number[]} ids */
function entrantField(ids, name = "entrant", label = tr("Player")) {
  /** @type {[number | string, string][]} */
  const players = ids.map((id) => [id, latest().entrants[id].name]);
  players.sort((a, b) => a[1].localeCompare(b[1], locale));
  return select(label, { name }, [["", tr("Choose…")], ...players], ids.length === 1 ? ids[0] : "");
}

/** @param {Record<string, string>} values */
function chosenIn(values, name = "entrant") {
  if (!values[name]) throw new Refusal({ code: "malformed", detail: tr("Choose a player."), field: name });
  return latest().entrants[Number(values[name])] ?? { id: Number(values[name]) };
}

/**
 * Ask for one of these entrants, and act on them.
 * @param {number[]} ids
 * @param {{title: string, text: string, label: string, done: (name: string) => string}} words
 * @param {(entrant: number, reason?: string) => Promise<void>} act
 */
function askEntrant(ids, { title, text, label, done }, act) {
  directingDialog(title, [entrantField(ids), h("p", { class: "muted" }, text)], label, async (values) => {
    const { id, name } = chosenIn(values);
    await act(id, values.reason);
    note(done(name));
  });
}

export function askWithdrawal() {
  const words = {
    title: tr("Withdraw a player"),
    text: sentences(
      tr("They lose a running match and every match still due."),
      tr("Someone with no match left keeps their place."),
    ),
    label: tr("Withdraw"),
    done: (/** @type {string} */ name) => tr("{name} is withdrawn.", { name }),
  };
  askEntrant(latest().may.withdraw, words, withdraw);
}

/** @param {string} name */
const backIn = (name) => tr("{name} is back in.", { name });

export function askReinstatement() {
  const words = {
    title: tr("Take back a withdrawal"),
    text: tr("The walkovers that it gave are taken back too."),
    label: tr("Take it back"),
    done: backIn,
  };
  askEntrant(latest().may.reinstate, words, (id, reason) => change(`/entries/${id}/withdrawal`, { reason }, "DELETE"));
}

export function askReentry() {
  const { may, view } = latest();
  const fee = view.terms.fee > 0 && tr("They pay {tokens} again.", { tokens: tokensText(view.terms.fee) });
  const text = sentences(tr("Someone who is out plays on, and their better result counts."), fee);
  const content = [entrantField(may.reenter), h("p", { class: "muted" }, text)];
  directingDialog(tr("Re-enter a player"), content, tr("Re-enter"), (values) => {
    const { id, name, player } = chosenIn(values);
    return enterOrInvite({ entrants: [id], reason: values.reason }, player, backIn(name));
  });
}

export function askRelease() {
  const words = {
    title: tr("Release a name"),
    text: tr("The phone that picked it loses it, and its unconfirmed reports are dismissed."),
    label: tr("Release"),
    done: (/** @type {string} */ name) => tr("{name} can be picked again.", { name }),
  };
  askEntrant(latest().may.release, words, (id, reason) => change(`/entries/${id}/holder`, { reason }, "DELETE"));
}

/** @param {number[]} ids of the entrants to choose from */
export function askRename(ids = latest().may.rename) {
  const [who, name] = [entrantField(ids), field(tr("New name"), { name: "name", autocomplete: "off", dir: "auto" })];
  const [list, input] = /** @type {HTMLInputElement[]} */ ([who.control, name.control]);
  const copyName = () => {
    input.value = latest().entrants[Number(list.value)]?.name ?? "";
  };
  list.addEventListener("change", copyName);
  copyName();
  directingDialog(tr("Rename a player"), [who, name], tr("Rename"), (values) =>
    change(`/entries/${chosenIn(values).id}`, { name: values.name, reason: values.reason }, "PATCH"),
  );
}

export function askSwap() {
  const { swap } = latest().may;
  const content = [
    entrantField(swap),
    entrantField(swap, "other", tr("Swaps places with")),
    h("p", { class: "muted" }, tr("Only players whose match has not begun can swap.")),
  ];
  directingDialog(tr("Swap two players"), content, tr("Swap"), async (values) => {
    const [one, other] = [chosenIn(values), chosenIn(values, "other")];
    await change("/swap", { entrants: [one.id, other.id], reason: values.reason });
    note(tr("{name} and {other} have swapped places.", { name: one.name, other: other.name }));
  });
}
