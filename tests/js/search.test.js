import assert from "node:assert/strict";
import { readFileSync } from "node:fs";
import { test } from "node:test";
import { searchable } from "../../src/barpoint/web/static/js/lib/search.js";

test("a search joins the spellings that the server does, and no two names", () => {
  const names = JSON.parse(readFileSync(new URL("../same_names.json", import.meta.url), "utf8"));
  for (const spellings of names) assert.equal(new Set(spellings.map(searchable)).size, 1, spellings[0]);
  assert.equal(new Set(names.flat().map(searchable)).size, names.length);
});
