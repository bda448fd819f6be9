// A card's two parts, its text and its actions. If room is short the text scrolls, so that the actions stay in view.

import { byId, h } from "../lib/dom.js";
import { whenResized } from "../lib/fit.js";
import { signalMoreBelow } from "../widgets/ui/more-below.js";

/** @typedef {import("../lib/dom.js").Child} Child */

const card = byId("card");

/** Mark the card if it covers the status line, so that it repeats the notes that appear there. */
function markOverlap() {
  const [own, line] = [card, byId("note")].map((element) => element.getBoundingClientRect());
  const overlaps = own.bottom > line.top && own.top < line.bottom && own.right > line.left && own.left < line.right;
  card.toggleAttribute("data-over-status", overlaps);
}
whenResized([card, byId("table"), byId("board")], markOverlap);

/** @param {Child[]} story what there is to read @param {Child[]} actions what there is to do */
export function cardOf(story, actions = []) {
  const read = signalMoreBelow(h("div", { class: "card-story" }, story));
  // Only a part that scrolls needs a stop for the keyboard.
  const overflows = new ResizeObserver(() => {
    if (!read.isConnected) overflows.disconnect();
    else if (read.scrollHeight > read.clientHeight) read.tabIndex = 0;
  });
  overflows.observe(read);
  return [
    read,
    actions.some(Boolean) && signalMoreBelow(h("div", { class: "card-actions" }, actions)),
    h("p", { class: "repeated-note", "aria-hidden": true }),
  ];
}
