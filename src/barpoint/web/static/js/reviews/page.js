// The library: adding matches, saying which names are mine, and following the reviews.

import { boot, ensureMe, get, Refusal, request } from "../lib/api.js";
import { button, byId, fill, formById, inputById, redraw } from "../lib/dom.js";
import { tr, trn } from "../lib/messages.js";
import { note } from "../lib/tell.js";
import { dotted, sentences } from "../lib/words.js";
import { explaining, onSubmit } from "../widgets/ui/forms.js";
import { chosenIn, dropped } from "./files.js";
import { showMatches } from "./matches.js";
import { send } from "./sending.js";

const POLL_MS = 2500;
const [form, names] = [formById("upload-form"), inputById("names")];
let [timer, sending] = [0, 0];
let queue = Promise.resolve();

/** @param {string | false | null} text */
function showTrouble(text) {
  fill(byId("trouble"), text).hidden = !text;
}

/** @param {Api["LibrarySummary"]} summary */
function showSummary({ total, waiting, engine_away, names: mine, suggested_names }) {
  byId("tools").hidden = byId("download-all").hidden = !total;
  byId("summary").textContent = dotted(
    trn("{count} match", "{count} matches", total),
    waiting && trn("{count} awaits its review", "{count} await their reviews", waiting),
  );
  showTrouble(engine_away && sentences(tr("Your matches are kept, but cannot be reviewed."), engine_away));
  names.defaultValue = mine.join("\n"); // which leaves alone what has been typed
  redraw(byId("suggested"), suggested_names, () =>
    suggested_names.map((name) =>
      button(tr("I am {name}", { name }), () => {
        names.value = `${names.value}\n${name}`.trim();
        formById("names-form").requestSubmit();
      }),
    ),
  );
}

async function refresh() {
  let again = sending > 0;
  try {
    if (boot.me) {
      const [summary] = await Promise.all([get("/library/summary"), showMatches()]);
      showSummary(summary);
      again ||= summary.waiting > 0 && !summary.engine_away;
    }
  } catch (error) {
    if (!(error instanceof Refusal)) throw error;
    showTrouble(error.message);
    again = true;
  }
  clearTimeout(timer);
  if (again) timer = setTimeout(refresh, POLL_MS);
}

/** Upload files, after any uploads that are under way. @param {import("./files.js").Chosen[]} files */
function add(files) {
  sending++;
  refresh();
  const added = queue.then(() => send(files));
  const settled = () => {
    sending--;
    refresh();
  };
  queue = added.then(settled, settled);
  return added;
}

function showChoice() {
  const files = chosenIn(inputById("file"));
  byId("drop-zone").classList.toggle("chosen", files.length > 0);
  byId("file-name").textContent = files[0]?.path ?? tr("Choose files, or drop them here");
}

/** @param {import("./files.js").Chosen[]} files */
const isOneMatch = (files) => files.length === 1 && !/\.zip$/i.test(files[0].path);

onSubmit(form, async () => {
  const files = chosenIn(inputById("file"));
  if (!files.length) throw new Refusal({ code: "malformed", detail: tr("Choose a file first."), field: "file" });
  const [page] = await add(files);
  if (page && isOneMatch(files)) location.assign(page);
});

inputById("file").addEventListener("change", () => {
  const files = chosenIn(inputById("file"));
  if (files.length && !isOneMatch(files)) {
    explaining(form, () => add(files));
    inputById("file").value = "";
  }
  showChoice();
});
byId("choose-folder").addEventListener("click", () => byId("folder").click());
byId("folder").addEventListener("change", () => {
  explaining(form, () => add(chosenIn(inputById("folder"))));
  inputById("folder").value = "";
});
addEventListener("dragover", (event) => event.preventDefault());
addEventListener("drop", (event) => {
  const transfer = event.dataTransfer;
  if (!transfer?.types.includes("Files")) return;
  event.preventDefault();
  explaining(form, async () => add(await dropped(transfer)));
});

onSubmit(formById("names-form"), async () => {
  await ensureMe();
  await request("PUT", "/me/aliases", { names: names.value.split("\n") });
  note(tr("Saved."));
  await refresh();
});

document.addEventListener("library", refresh);
refresh();
