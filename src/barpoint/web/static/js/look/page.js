// Choosing the club's look. A change loads a page again, which then wears it.

import { post, Refusal, request } from "../lib/api.js";
import { byId, formById, inputById } from "../lib/dom.js";
import { reloadWithFlash } from "../lib/flash.js";
import { tr } from "../lib/messages.js";
import { explaining, onSubmit } from "../widgets/ui/forms.js";

const file = inputById("file");

/** Save whatever has been typed or picked on the page. @param {{accent?: string}} [more] */
async function saveFields(more) {
  const games = [...document.querySelectorAll("#games input")].filter((box) => box instanceof HTMLInputElement);
  if (games.some((box) => box.checked !== box.defaultChecked))
    await request("PUT", "/moderation/games", { games: games.filter((box) => box.checked).map((box) => box.value) });
  const changed = [...document.querySelectorAll("main input[name]")].flatMap((field) =>
    field instanceof HTMLInputElement && field.value !== field.defaultValue ? [[field.name, field.value]] : [],
  );
  return request("PATCH", "/moderation/look", { ...Object.fromEntries(changed), ...more });
}

/** Save, and go on to the setup's next step if there is one. @param {unknown} _ @param {string} submitter */
async function submit(_, submitter) {
  await saveFields(submitter === "default" ? { accent: "" } : {});
  const { step } = document.querySelector("main")?.dataset ?? {};
  if (step) location.assign(`?step=${Number(step) + 1}`);
  else reloadWithFlash(tr("The club's look is saved."));
}

/** @param {File} picture */
async function upload(picture) {
  const most = Number(file.dataset.most);
  if (picture.size > most * 1e6)
    throw new Refusal({ code: "too_large", detail: tr("A picture can be {most} MB at most.", { most }) });
  byId("sending").textContent = tr("Reading…");
  await post("/moderation/logo", picture).finally(() => {
    byId("sending").textContent = "";
  });
  await showLogo();
}

/** Reload the page, after saving whatever else was typed or picked, which that would lose. */
async function showLogo() {
  await saveFields();
  location.reload();
}

onSubmit(formById("words"), submit);
onSubmit(formById("colour"), submit);
if (document.getElementById("games")) onSubmit(formById("games"), submit);
onSubmit(formById("logo"), async () => {
  await request("DELETE", "/moderation/logo");
  await showLogo();
});

file.addEventListener("change", () => {
  const picture = file.files?.[0];
  file.value = ""; // so that the same file can be chosen again
  if (picture) explaining(formById("logo"), () => upload(picture));
});
document.addEventListener("identity", () => location.reload());
