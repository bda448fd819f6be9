// A list that is fetched a page at a time, and again after every act.

import { get } from "../lib/api.js";
import { byId, fill } from "../lib/dom.js";
import { attempt } from "../lib/tell.js";

/**
 * Set up the list `#name` to load a page at a time. `#name-more` is its button, and `#name-empty` is shown if there are
 * no rows.
 * @param {string} name also the reply's key
 * @param {string} path
 * @param {(item: any) => HTMLElement} row
 * @param {() => Record<string, string>} [query]
 * @returns {() => Promise<void>} loads it from the start
 */
export function pagedList(name, path, row, query = () => ({})) {
  const [list, more] = [byId(name), byId(`${name}-more`)];
  let next = "";
  let asked = 0;
  /** @param {string} before */
  const load = (before) =>
    attempt(async () => {
      const mine = ++asked;
      const given = Object.entries({ ...query(), before }).filter(([, value]) => value);
      const page = await get(`/moderation/${path}?${new URLSearchParams(given)}`);
      if (mine !== asked) return;
      fill(list, before ? [...list.children] : [], page[name].map(row));
      next = String(page.next);
      more.hidden = !page.next;
      byId(`${name}-empty`).hidden = list.children.length > 0;
    });
  more.addEventListener("click", () => load(next));
  return () => load("");
}
