// My collections, and the positions that I have shared by themselves.

import { boot, ensureMe, get, post } from "../lib/api.js";
import { byId, fill, formById, h } from "../lib/dom.js";
import { trn } from "../lib/messages.js";
import { dateOf, dotted } from "../lib/words.js";
import { explaining, onSubmit } from "../widgets/ui/forms.js";
import { nameOf, sharingText } from "./words.js";

/** @param {Api["CollectionHeading"]} collection */
function row(collection) {
  const { id, single, size, changed_at } = collection;
  const count = !single && trn("{count} position", "{count} positions", size);
  return h(
    "li",
    {},
    h(
      "a",
      { href: `/collections/${id}`, class: "panel" },
      h("b", { dir: "auto" }, nameOf(collection)),
      h("small", {}, dotted(count, sharingText(collection), dateOf(changed_at))),
    ),
  );
}

async function load() {
  /** @type {Api["CollectionList"]} */
  const { collections } = boot.me ? await get("/collections") : { collections: [] };
  const singles = collections.filter(({ single }) => single);
  fill(byId("collections"), collections.filter(({ single }) => !single).map(row));
  fill(byId("singles"), singles.map(row));
  byId("collections-empty").hidden = singles.length < collections.length;
  byId("by-themselves").hidden = !singles.length;
}

const form = onSubmit(formById("new-collection"), async ({ name }) => {
  await ensureMe();
  location.assign(`/collections/${(await post("/collections", { name })).id}`);
});
explaining(form, load);
addEventListener("pageshow", ({ persisted }) => persisted && explaining(form, load));
