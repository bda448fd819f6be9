// A tournament's announcements: showing them, making one and removing one.

import { byId, h, icon, redraw } from "../lib/dom.js";
import { tr } from "../lib/messages.js";
import { attempt } from "../lib/tell.js";
import { dotted } from "../lib/words.js";
import { timeText } from "../widgets/tournaments/tournament-words.js";
import { askBefore, formDialog } from "./form-dialog.js";
import { change } from "./tournament.js";

export function askAnnouncement() {
  const text = h("textarea", { name: "text", rows: 3 });
  const content = [h("label", { class: "field" }, h("span", {}, tr("Announcement")), text)];
  formDialog(tr("Tell everyone"), content, tr("Announce"), (values) => change("/announcements", values));
  text.focus();
}

/** @param {Api["TournamentAnnouncement"]} announcement */
function removeButton({ id, text }) {
  const question = { title: tr("Remove this announcement?"), text, label: tr("Remove") };
  const onclick = () =>
    attempt(() => askBefore(question, (reason) => change(`/announcements/${id}`, { reason }, "DELETE")));
  const label = tr("Remove the announcement");
  return h("button", { type: "button", class: "quiet", "aria-label": label, title: label, onclick }, icon("x"));
}

/** @param {import("./tournament.js").Tournament} tournament */
export function drawNews({ view: { announcements }, may }) {
  byId("news").hidden = !announcements.length;
  redraw(byId("news"), [announcements, may.direct], () => {
    const [newest, ...earlier] = announcements.map((each) => {
      const source = dotted(each.by_moderator && tr("From a moderator"), timeText(each.at));
      const words = h("p", {}, h("bdi", {}, each.text), " ", h("small", {}, source));
      return h("div", { class: "announcement" }, words, may.direct && removeButton(each));
    });
    const more = earlier.length > 0 && h("details", {}, h("summary", {}, tr("Earlier announcements")), earlier);
    return [icon("megaphone"), h("div", {}, newest, more)];
  });
}
