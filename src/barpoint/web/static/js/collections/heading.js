// The head of a collection's page.

import { boot } from "../lib/api.js";
import { byId, fill } from "../lib/dom.js";
import { dotted } from "../lib/words.js";

/** @typedef {import("../lib/dom.js").Child} Child */

/** @param {string} name @param {Child | Child[]} about @param {Child[]} actions */
export function drawHeading(name, about, actions) {
  document.title = dotted(name, boot.club.name);
  byId("name").textContent = name;
  fill(byId("about"), about);
  fill(byId("actions"), actions);
}
