// The dialog for a game on terms of one's own.

import { boot, ensureMe, goToTable, openTable, post, Refusal } from "../lib/api.js";
import { byId, formById, inputById, set } from "../lib/dom.js";
import { tr } from "../lib/messages.js";
import { prefs, setPrefs, withPrefs } from "../lib/prefs.js";
import { storedName } from "../lib/words.js";
import { onClick } from "../widgets/site/controls.js";
import { confirmAsOpened } from "../widgets/tables/confirming.js";
import { offerClocks, timedTerms } from "../widgets/tables/terms.js";
import { choose, openDialog } from "../widgets/ui/dialog.js";
import { explaining, onSubmit, valuesOf, wholeNumber } from "../widgets/ui/forms.js";
import { game, withGame } from "./game.js";

const USUAL_SLOW_TIMER = "3d";
const USUAL_LENGTH = "5";

/** @param {Record<string, string>} values */
export const termsFrom = (values) => ({
  ...timedTerms(Number(values.length), values.turn_seconds),
  variant: values.variant,
  cube: "cube" in values,
  jacoby: "jacoby" in values,
  beavers: "beavers" in values,
});

/**
 * Enable the Jacoby rule and beavers only for a single game with a cube, which between people needs a wager.
 * @param {HTMLFormElement} form
 */
export function offerMoneyRules(form) {
  function update() {
    const { cube, length, wager } = valuesOf(form);
    const disabled = !cube || Number(length) !== 0 || Number(wager) === 0;
    for (const box of form.querySelectorAll("[name=jacoby], [name=beavers]")) box.toggleAttribute("disabled", disabled);
  }
  form.addEventListener("input", update);
  // Going back to the page restores its fields with no event of theirs.
  addEventListener("pageshow", update);
  update();
}

/**
 * Start a form with the game chosen on the page, and offer only the cube and the lengths that its game can have.
 * @param {HTMLFormElement} form
 */
export function followGame(form) {
  const [variant, length] = ["variant", "length"].map(
    (name) => /** @type {HTMLSelectElement} */ (form.elements.namedItem(name)),
  );
  const cube = /** @type {HTMLInputElement} */ (form.elements.namedItem("cube"));
  function offer() {
    const chosen = game(variant.value);
    cube.disabled = chosen.cube === "none";
    length.options[0].disabled = chosen.matchOnly;
    if (chosen.matchOnly && length.value === "0") length.value = USUAL_LENGTH;
    for (const type of ["change", "input"]) length.dispatchEvent(new Event(type, { bubbles: true }));
  }
  function changed() {
    cube.checked = game(variant.value).cube === "on";
    offer();
  }
  variant.addEventListener("change", changed);
  addEventListener("pageshow", offer);
  withGame((chosen) => {
    if ([...variant.options].some(({ value }) => value === chosen.variant)) variant.value = chosen.variant;
    changed();
  });
}

const people = formById("people-form");
onSubmit(people, async (values, how) => {
  const options = {
    ...termsFrom(values),
    wager: wholeNumber(values.wager, "wager"),
    rated: "rated" in values,
  };
  const challenge = storedName(values.challenge.trim());
  await ensureMe(values.name?.trim());
  if (how === "now" && !challenge) return seek(options);
  await goFrom("/tables", { ...options, public: "public" in values, ...(challenge ? { challenge } : {}) });
});

/**
 * Open a table and go to it, closing the dialog first so that Back does not return to it.
 * @param {string} path
 * @param {object} options
 */
function goFrom(path, options) {
  return goToTable(async () => {
    const table = await confirmAsOpened(await post(path, options));
    challenged.value = "";
    nameButton();
    terms.closest("dialog")?.close();
    return table;
  });
}

/**
 * Look for an opponent. Ask before replacing an earlier slow search, which may have waited for days.
 * @param {Record<string, unknown>} options
 */
async function seek(options) {
  try {
    await goFrom(options.turn_days ? "/pairings?replace=false" : "/pairings", options);
  } catch (refusal) {
    if (!(refusal instanceof Refusal && refusal.code === "already_seeking")) throw refusal;
    const text = tr("You are already looking for a slow game on other terms, and can look for only one at a time.");
    const choices = [
      { label: tr("Keep the earlier search"), value: false },
      { label: tr("Replace it"), value: true, primary: true, costly: true },
    ];
    if (await choose(tr("Replace your earlier search?"), text, choices)) await goFrom("/pairings", options);
  }
}

function explainTerms() {
  const { cube, length, wager, turn_seconds } = valuesOf(people);
  byId("slow-note").hidden = !("turn_days" in timedTerms(0, turn_seconds));
  byId("cube-note").hidden = !cube || Number(length) !== 0 || Number(wager) !== 0;
}
people.addEventListener("input", explainTerms);

const challenged = inputById("challenge");
const nameButton = () => {
  byId("open-table").textContent = challenged.value.trim() ? tr("Challenge") : tr("Open a table");
};
challenged.addEventListener("input", nameButton);

const computer = formById("computer-form");
const level = inputById("level");
withPrefs(() => {
  level.value = String(prefs.level);
});
level.addEventListener("change", () => setPrefs({ level: Number(level.value) }));
onSubmit(computer, (values) => openTable({ ...termsFrom(values), computer: Number(values.level) }));

/** @param {HTMLFormElement} form */
function showForm(form) {
  people.hidden = form !== people;
  computer.hidden = form !== computer;
  set(byId("against-person"), { "aria-pressed": form === people });
  set(byId("against-computer"), { "aria-pressed": form === computer });
}

const terms = byId("custom-terms");

function openCustom() {
  if (terms.closest("dialog[open]")) return;
  const dialog = openDialog(tr("Custom game"), terms);
  // Back in the page, the forms keep what was typed.
  dialog.addEventListener("close", () => dialog.contains(terms) && byId("custom-holder").append(terms), true);
}

/** @param {string} name */
export function prepareChallenge(name) {
  challenged.value = name;
  nameButton();
  showForm(people);
  openCustom();
  byId("open-table").focus();
}

export function prepareSlow() {
  const timer = /** @type {HTMLSelectElement} */ (people.elements.namedItem("turn_seconds"));
  if (!("turn_days" in timedTerms(0, timer.value))) timer.value = USUAL_SLOW_TIMER;
  explainTerms();
  showForm(people);
  openCustom();
}

/** Open a table under the name that the form holds. If that name is refused, the form says why. @param {Record<string, unknown>} options @param {string} [path] */
export async function openAsNamed(options, path) {
  try {
    await ensureMe(valuesOf(people).name?.trim());
  } catch (refusal) {
    if (!(refusal instanceof Refusal && refusal.field === "name")) throw refusal;
    showForm(people);
    openCustom();
    return explaining(people, () => Promise.reject(refusal));
  }
  await openTable(options, path);
}

onClick("custom", openCustom);
onClick("against-person", () => showForm(people));
onClick("against-computer", () => showForm(computer));
for (const form of [people, computer]) {
  offerClocks(form);
  offerMoneyRules(form);
  followGame(form);
}
const asked = new URLSearchParams(location.search).get("challenge");
// Otherwise Back would open the dialog again, after the challenge has been sent.
if (asked) history.replaceState(null, "", location.pathname);
if (asked && asked !== boot.me?.name) prepareChallenge(asked);
