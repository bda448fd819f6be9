// The arrow that shows that a menu, dialog or card has more below. A phone draws no scroll bar until it is scrolled.

import { whenResized } from "../../lib/fit.js";

/** @template {HTMLElement} E @param {E} box one that scrolls when its content is too tall */
export function signalMoreBelow(box) {
  function update() {
    const scrolls = box.scrollHeight > box.clientHeight + 1;
    const atEnd = box.scrollTop + box.clientHeight >= box.scrollHeight - 2;
    if (scrolls) box.dataset.below = atEnd ? "nothing" : "more";
    else delete box.dataset.below;
  }
  whenResized([box], update);
  new MutationObserver(update).observe(box, { childList: true, subtree: true, attributeFilter: ["hidden"] });
  box.addEventListener("scroll", update);
  return box;
}
