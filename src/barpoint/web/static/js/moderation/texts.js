// The announcement and the welcome text.

import { byId, formById } from "../lib/dom.js";
import { tr } from "../lib/messages.js";
import { note } from "../lib/tell.js";
import { onSubmit, showProblem } from "../widgets/ui/forms.js";
import { ask } from "./ask.js";

/** @param {string} name */
const areaOf = (name) => /** @type {HTMLTextAreaElement} */ (formById(`${name}-form`).elements.namedItem("text"));

/** @param {string} path @param {string} title @param {{text: string, days?: number}} body @param {string} news */
function publish(path, title, body, news) {
  const done = () => {
    areaOf(path).value = body.text;
    if (path === "announcement") byId("take-down").hidden = !body.text;
    note(news);
  };
  ask({ title, label: tr("Confirm"), method: "PUT", path, body: () => body, done });
}

const announcement = onSubmit(formById("announcement-form"), ({ text, days }, submitter) => {
  if (submitter === "remove")
    publish("announcement", tr("Take the announcement down"), { text: "" }, tr("It is down."));
  else if (!text.trim()) showProblem(announcement, tr("Type a message."), "text");
  else publish("announcement", tr("Announce this to the club"), { text, days: Number(days) }, tr("It is announced."));
});

onSubmit(formById("welcome-form"), ({ text }) =>
  publish("welcome", tr("Save the welcome text"), { text }, tr("The welcome text is saved.")),
);
