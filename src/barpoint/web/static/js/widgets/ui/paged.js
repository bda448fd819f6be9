// Tables of figures, some of them fetched a page at a time.

import { get } from "../../lib/api.js";
import { byId, h } from "../../lib/dom.js";
import { attempt } from "../../lib/tell.js";

/** @typedef {import("../../lib/dom.js").Child} Child */

/** @param {(Child | Child[])[]} cells */
export const tableRow = (cells) =>
  h(
    "tr",
    {},
    cells.map((cell) => h("td", {}, cell)),
  );

/**
 * Load a list into the table body `#name`, a page at a time. `#name-more` is its button, and `#name-empty` is shown if
 * there are no rows.
 * @param {string} name also the reply's key
 * @param {string} path
 * @param {(item: any) => (Child | Child[])[]} cells
 */
export function pagedTable(name, path, cells) {
  const [body, more] = [byId(name), byId(`${name}-more`)];
  let query = "";
  const load = () =>
    attempt(async () => {
      more.inert = true;
      const page = await get(path + query).finally(() => {
        more.inert = false;
      });
      body.append(...page[name].map(cells).map(tableRow));
      query = `?before=${page.next}`;
      more.hidden = !page.next;
      byId(`${name}-empty`).hidden = body.children.length > 0;
    });
  more.addEventListener("click", load);
  load();
}
