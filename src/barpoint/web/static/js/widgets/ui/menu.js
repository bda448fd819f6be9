// A button that opens a short list of actions. It is no `popover`, which Safari 16 lacks.

import { button, fill, h, set } from "../../lib/dom.js";
import { attempt } from "../../lib/tell.js";
import { signalMoreBelow } from "./more-below.js";

const MARGIN = 4;

/** @typedef {[label: string, run: () => unknown] | false | null | undefined} Item */

/** @param {HTMLElement} opener @param {() => Item[]} items */
export function attachMenu(opener, items) {
  const menu = signalMoreBelow(h("div", { class: "menu", id: `${opener.id}-menu`, hidden: true }));
  set(opener, { "aria-controls": menu.id, "aria-expanded": false }).after(menu);

  function open() {
    const buttons = items().flatMap((item) =>
      item
        ? button(item[0], () => {
            close();
            attempt(item[1]);
          })
        : [],
    );
    fill(menu, buttons).hidden = false;
    const box = opener.getBoundingClientRect();
    const { width, height } = menu.getBoundingClientRect();
    const top = box.bottom + height + MARGIN < innerHeight ? box.bottom + MARGIN : box.top - height - MARGIN;
    const left = Math.min(box.left, innerWidth - width - MARGIN);
    Object.assign(menu.style, { top: `${Math.max(MARGIN, top)}px`, left: `${Math.max(MARGIN, left)}px` });
    set(opener, { "aria-expanded": true });
  }

  function close() {
    if (menu.hidden) return;
    if (menu.contains(document.activeElement)) opener.focus();
    menu.hidden = true;
    set(opener, { "aria-expanded": false });
  }

  /** @param {Event} event */
  const isOutside = (event) => ![menu, opener].some((part) => event.composedPath().includes(part));

  opener.addEventListener("click", () => (menu.hidden ? open() : close()));
  for (const type of ["pointerup", "focusin"]) addEventListener(type, (event) => isOutside(event) && close());
  addEventListener("keydown", ({ key }) => key === "Escape" && close());
}
