// A collection's page, for its owner or for whoever has its link.

import { Refusal } from "../lib/api.js";
import { byId, fill, h } from "../lib/dom.js";
import { load as loadOwn } from "./own.js";
import { load as loadShared } from "./shared.js";

try {
  await (location.pathname.startsWith("/shared/") ? loadShared() : loadOwn());
} catch (refusal) {
  if (!(refusal instanceof Refusal)) throw refusal;
  fill(byId("empty"), h("p", { role: "alert" }, refusal.message)).hidden = false;
}
