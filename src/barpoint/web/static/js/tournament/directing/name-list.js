// Entering typed or pasted names. The server reads the list, and the director checks what it understood.

import { boot, post, Refusal } from "../../lib/api.js";
import { button, fill, h, icon } from "../../lib/dom.js";
import { tr, trn } from "../../lib/messages.js";
import { attempt, note } from "../../lib/tell.js";
import { andList, dotted, sentences } from "../../lib/words.js";
import { directingDialog, formDialog } from "../form-dialog.js";
import { boardText } from "../pairing.js";
import { matchText } from "../result-words.js";
import { change, latest, path } from "../tournament.js";

/** @typedef {Api["ListPreview"]} Preview */

/** With more, the lines that were left out are below a phone's screen. */
const FEW_NAMES = 5;

/** @param {number} count */
const leftOutText = (count) =>
  trn(
    "{count} line was left out. It is below the names.",
    "{count} lines were left out. They are below the names.",
    count,
  );

/** @param {string[]} names @param {string} [reason] */
async function enter(names, reason) {
  await change("/entries", { names, reason });
  note(sentences(trn("{count} player entered.", "{count} players entered.", names.length), matchOf(names)));
}

/** Say whom and where a single latecomer plays, since they are standing there to be told. @param {string[]} names */
function matchOf([name, ...others]) {
  const tournament = latest();
  const { id } = tournament.view.entrants.find((entrant) => entrant.name === name) ?? {};
  const match = tournament.view.pairings.find(({ how, white, orange }) => !how && (white === id || orange === id));
  return match && !others.length ? dotted(matchText(tournament, match), boardText(match)) : null;
}

/** Make the list of names that can be edited, removed and added to. */
function editableNames() {
  const [count, list] = [h("h3"), h("ol", { class: "listed-names" })];
  const names = () => [...list.querySelectorAll("input")].map(({ value }) => value.trim()).filter(Boolean);
  const recount = () => fill(count, trn("{count} player to enter", "{count} players to enter", names().length));
  /** @param {string} name @param {string} [remark] @param {HTMLElement} [match] whom the name stands for, until it is edited */
  function add(name, remark, match) {
    const oninput = () => {
      row.querySelector(".matched")?.remove();
      recount();
    };
    const input = h("input", { value: name, "aria-label": tr("Name"), dir: "auto", oninput });
    const onclick = () => {
      row.remove();
      recount();
    };
    const remove = { type: "button", class: "quiet", "aria-label": tr("Remove {name}", { name }), onclick };
    const row = h("li", {}, input, h("button", remove, icon("x")), remark && h("small", { class: "caution" }, remark));
    if (match) row.append(match);
    list.append(row);
    recount();
  }
  /** Return the boxes whose names have no note on whom they stand for. */
  const unmatched = () =>
    [...list.querySelectorAll("input")].filter(
      (box) => box.value.trim() && !box.parentElement?.querySelector(".matched"),
    );
  recount();
  return { elements: [count, list], names, add, unmatched };
}

/** Make the row of a line that was left out. @param {Api["DroppedLine"]} line @param {(name: string) => void} keep */
function droppedRow({ text, reason }, keep) {
  const onclick = () => {
    keep(text);
    row.remove();
  };
  const row = h(
    "li",
    {},
    h("div", {}, h("bdi", {}, text), h("small", {}, reason)),
    button(tr("Add"), onclick, { "aria-label": tr("Add {name}", { name: text }) }),
  );
  return row;
}

/** Whether a new member will get a number, because someone outside the roster has the name. @param {Api["MatchedName"]} matched */
export const getsNumber = ({ typed, name, player }) => player === null && name !== typed;

/** @param {Api["MatchedName"]} matched */
export const numberedText = ({ name }) =>
  tr("Someone who is not on the roster has this name, so the new member will be {name}.", { name });

/** Say whom a name stands for in an official tournament. @param {Api["MatchedName"]} matched */
function matchNote(matched) {
  const { name, rating, namesake } = matched;
  const row = h("div", { class: "matched" });
  if (rating !== null)
    return fill(row, h("small", {}, tr("The member {name}, rated {rating}", { name, rating: Math.round(rating) })));
  /** @param {Api["Person"]} account */
  async function admit(account) {
    await post(`/moderation/members/${account.id}/admit`, {});
    row.closest("form")?.querySelector(".list-problem")?.remove(); // entering says so again, if it still holds
    fill(row, h("small", { role: "status" }, tr("{name} is on the roster now.", { name: account.name })));
  }
  const offer = namesake &&
    boot.me?.moderator && [
      button(tr("Put that account on the roster"), () => attempt(() => admit(namesake))),
      h("a", { class: "button quiet", href: `/players/${namesake.id}`, target: "_blank" }, tr("Profile")),
    ];
  const words = getsNumber(matched) ? numberedText(matched) : tr("New member");
  return fill(row, h("small", { class: "caution" }, words), offer && h("div", { class: "row snug" }, offer));
}

/** Look up names that were edited or added. Mark those that would get a number, and return whether any would. @param {HTMLInputElement[]} boxes */
async function markNumbered(boxes) {
  if (!boxes.length || !latest().view.official) return false;
  /** @type {Preview} */
  const { matched } = await post(`${path}/entries/preview`, { text: boxes.map(({ value }) => value).join("\n") });
  const marked = boxes.filter((box) => {
    const own = matched.find(({ typed }) => typed === box.value.trim().replace(/\s+/g, " "));
    if (own && getsNumber(own)) box.parentElement?.append(matchNote(own));
    return own && getsNumber(own);
  });
  marked[0]?.parentElement?.scrollIntoView({ block: "center" });
  return marked.length > 0;
}

/** Show what was understood, for the director to correct and enter. @param {Preview} preview @param {() => void} done */
function checkList({ names, entered, again, dropped, refused, problem, matched }, done) {
  const list = editableNames();
  for (const { name, detail } of refused) list.add(name, detail);
  for (const name of again) list.add(name, tr("This player is out, and would enter again."));
  for (const [at, name] of names.entries()) list.add(name, undefined, matched[at] && matchNote(matched[at]));
  const leftOut = dropped.map((line) => droppedRow(line, list.add));
  const content = [
    problem && h("p", { class: "caution list-problem" }, problem),
    entered.length > 0 && h("p", { class: "muted" }, tr("Already in: {names}", { names: andList(entered) })),
    dropped.length > 0 && names.length > FEW_NAMES && h("p", { class: "muted" }, leftOutText(dropped.length)),
    ...list.elements,
    ...(dropped.length ? [h("h3", {}, tr("Left out")), h("ul", { class: "dropped-lines" }, leftOut)] : []),
  ];
  const form = directingDialog(tr("Check the list"), content, tr("Enter these players"), async ({ reason }) => {
    if (!list.names().length) throw new Refusal({ code: "malformed", detail: tr("There is nobody to enter.") });
    if (await markNumbered(list.unmatched())) return false;
    await enter(list.names(), reason);
    done();
    return true;
  });
  form.classList.add("checking-list");
}

/**
 * Enter the names in a text, after the director has checked them. One name that is taken as typed needs no check.
 * @param {string} text
 * @param {() => void} done called once they are in, and not if the director goes back to the text
 */
export async function enterList(text, done) {
  /** @param {string} detail */
  const refusal = (detail) => new Refusal({ code: "malformed", detail, field: "text" });
  if (!text.trim()) throw refusal(tr("Type or paste the players' names."));
  /** @type {Preview} */
  const preview = await post(`${path}/entries/preview`, { text });
  const { names, entered, again, dropped, refused, problem } = preview;
  if (entered.length && ![names, again, dropped, refused].some(({ length }) => length))
    throw refusal(tr("Already in: {names}", { names: andList(entered) }));
  if ((preview.matched[0]?.name ?? names[0]) !== text.trim() || latest().may.as_moderator)
    return checkList(preview, done);
  if (problem) throw refusal(problem);
  await enter(names);
  done();
}

export function askLateNames() {
  const text = h("textarea", { name: "text", rows: 3, autocapitalize: "words", spellcheck: "false", dir: "auto" });
  const content = [h("label", { class: "field" }, h("span", {}, tr("Type a name, or paste a list")), text)];
  const form = formDialog(tr("Late entry"), content, tr("Add players"), async (values) => {
    await enterList(values.text, () => form.closest("dialog")?.close());
    return false;
  });
  text.focus();
}
