// Sharing a position or a collection by a link, and the words that go with a position.

import { boot, ensureMe, post, request } from "../../lib/api.js";
import { button, h } from "../../lib/dom.js";
import { tr } from "../../lib/messages.js";
import { attempt, note } from "../../lib/tell.js";
import { sentences } from "../../lib/words.js";
import { linkToShare, localWarning } from "../people/invite.js";
import { openDialog } from "../ui/dialog.js";
import { field, onSubmit } from "../ui/forms.js";

/** @param {string} label @param {string} name @param {string} text @returns {[HTMLElement, HTMLTextAreaElement]} */
export function textArea(label, name, text) {
  const area = h("textarea", { name, rows: 4, dir: "auto" }, text);
  return [h("label", { class: "field" }, h("span", {}, label), area), area];
}

/**
 * Make the form for a position's title, question and explanation.
 * @param {{title: string, question: string, explanation: string | null}} words
 * @param {string} myNote can be copied into the explanation
 * @param {string} action the button's label
 */
export function wordsForm({ title, question, explanation }, myNote, action) {
  const [label, area] = textArea(tr("Your explanation, hidden until asked for"), "explanation", explanation ?? "");
  const copyNote = () => {
    area.value = [area.value.trim(), myNote].filter(Boolean).join("\n\n");
    copy.remove();
    area.focus();
  };
  const copy = button(tr("Copy my note into the explanation"), copyNote);
  return h(
    "form",
    { class: "stack" },
    field(tr("Title"), { name: "title", value: title, autocomplete: "off", dir: "auto" }),
    field(tr("Question"), { name: "question", value: question, autocomplete: "off", dir: "auto" }),
    label,
    myNote.trim() && copy,
    h("small", {}, tr("Each is optional. The engine's answer is shown with your explanation.")),
    h("button", { class: "primary" }, action),
  );
}

/** Ask for a title and a question, and make a link to a position. @param {string} xgid @param {string} [myNote] */
export function sharePosition(xgid, myNote = "") {
  const form = wordsForm({ title: "", question: "", explanation: "" }, myNote, tr("Make the link"));
  const dialog = openDialog(tr("Share with a question"), form);
  onSubmit(form, async (words) => {
    await ensureMe();
    const shared = await post("/shared", { id: xgid, ...words });
    dialog.close();
    showLink(shared);
  });
}

/**
 * Show a shared collection's link, with what it gives away and a way to end it.
 * @param {Api["CollectionHeading"]} collection
 * @param {() => unknown} [stopped]
 */
export function showLink({ id, link, single }, stopped) {
  const stop = async () => {
    await request("DELETE", `/collections/${id}/link`);
    dialog.close();
    note(tr("That link no longer works."));
    stopped?.();
  };
  const about = sentences(
    boot.club.members_only
      ? tr("Any member with this link sees your name, the positions and their words, and can keep a copy.")
      : tr("Anyone with this link sees your name, the positions and their words, and can keep a copy."),
    tr("Your notes stay private."),
    single && tr("You will find the link again under Collections."),
  );
  const dialog = openDialog(
    tr("Share"),
    linkToShare(`/shared/${link}`, tr("Link")),
    boot.club.invite.local_only && localWarning(),
    h("p", { class: "muted" }, about),
    button(tr("Stop sharing"), () => attempt(stop)),
  );
}
