// The two parts of every card. If room is short the first scrolls, so that the second is always in view.

import { byId, h } from "../lib/dom.js";
import { whenResized } from "../lib/fit.js";
import { signalMoreBelow } from "../widgets/ui/more-below.js";

/** @typedef {import("../lib/dom.js").Child} Child */

const card = byId("card");

/** Notes appear in the status line, so a card that lies over it must repeat them. */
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
