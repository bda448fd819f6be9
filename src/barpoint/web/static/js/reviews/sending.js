// Sending files to the library, one at a time.

import { ensureMe, Refusal, request } from "../lib/api.js";
import { byId, fill, h, set } from "../lib/dom.js";
import { SEPARATOR, tr, trn } from "../lib/messages.js";
import { sentences } from "../lib/words.js";

const LARGEST = 100_000_000;
const FILES_SHOWN = 200;

/** @param {import("./files.js").Chosen} chosen @returns {Promise<Api["Added"]>} */
async function sendOne({ path, file }) {
  /** @param {string} detail */
  const refused = (detail) => ({ added: [], duplicates: 0, refused: [{ name: path, detail }] });
  // A browser that is refused in mid-upload often reports only a broken connection.
  if (file.size > LARGEST) return refused(tr("An upload may be {most} MB at most. Split it up.", { most: 100 }));
  try {
    return await request("POST", `/library?${new URLSearchParams({ name: path.slice(-200) })}`, file);
  } catch (error) {
    if (error instanceof Refusal && error.field === "file") return refused(error.message);
    throw error;
  }
}

/** @param {string} name @param {string} href */
const fileLink = (name, href) => h("a", { href }, h("bdi", {}, name));

/** @param {string} id the list's @param {Node[]} rows */
function list(id, rows) {
  byId(id).append(...rows.slice(0, Math.max(0, FILES_SHOWN - byId(id).childElementCount)));
}

/** @param {Api["PositionFile"]} position */
const pageOf = ({ xgid }) => `/position?id=${xgid.replace("XGID=", "")}`;

/** @param {Api["DuplicateFile"]} duplicate */
const keptPageOf = ({ table, review }) =>
  table ? `/t/${table}/replay?review` : review ? `/reviews/${review}` : "/reviews";

/** List the files that were refused, had notes, held a position or were duplicates. @param {Api["Added"]} reply */
function listFiles({ refused, noted = [], positions = [], duplicate_files = [] }) {
  list(
    "refused",
    refused.map(({ name, detail }) => h("li", { class: "problem" }, h("b", {}, h("bdi", {}, name)), " ", detail)),
  );
  list(
    "noted",
    noted.map(({ id, name, notes }) => h("li", {}, fileLink(name, `/reviews/${id}`), " ", sentences(...notes))),
  );
  list(
    "positions",
    positions.map((position) => h("li", {}, fileLink(position.name, pageOf(position)))),
  );
  list(
    "duplicates",
    duplicate_files.map((file) =>
      h("li", { class: "muted" }, fileLink(file.name, keptPageOf(file)), SEPARATOR, tr("already in your library")),
    ),
  );
}

/** @param {import("./files.js").Chosen[]} files @returns {Promise<string[]>} the pages of the reviews and positions */
export async function send(files) {
  await ensureMe();
  for (const id of ["refused", "noted", "positions", "duplicates"]) fill(byId(id));
  const bar = byId("sent");
  /** @type {string[]} */
  const pages = [];
  let [added, positions, duplicates, refused] = [0, 0, 0, 0];
  try {
    for (const [index, chosen] of files.entries()) {
      set(bar, { hidden: false, max: files.length, value: index || null });
      if (!index) fill(byId("outcome"), tr("Reading…"));
      const reply = await sendOne(chosen);
      pages.push(...reply.added.map((id) => `/reviews/${id}`), ...(reply.positions ?? []).map(pageOf));
      pages.push(...(reply.duplicate_files ?? []).map(keptPageOf));
      added += reply.added.length;
      positions += reply.positions?.length ?? 0;
      duplicates += reply.duplicates;
      refused += reply.refused.length;
      listFiles(reply);
      byId("outcome").textContent = sentences(
        (added || !positions) && trn("{count} match added.", "{count} matches added.", added),
        duplicates && trn("{count} was already in your library.", "{count} were already in your library.", duplicates),
        refused && trn("{count} file was refused.", "{count} files were refused.", refused),
        positions &&
          trn(
            "{count} file holds a position, which is not kept. Open it below.",
            "{count} files hold positions, which are not kept. Open them below.",
            positions,
          ),
      );
    }
  } finally {
    bar.hidden = true;
    if (!pages.length && !duplicates && !refused) fill(byId("outcome"));
  }
  return pages;
}
