// The two parts of every card. If room is short the first scrolls, so that the second is always in view.

import { h } from "../lib/dom.js";
import { signalMoreBelow } from "../widgets/more-below.js";

/** @typedef {import("../lib/dom.js").Child} Child */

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
