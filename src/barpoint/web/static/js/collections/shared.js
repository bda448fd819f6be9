// The page that a shared link opens.

import { boot, ensureMe, get, post } from "../lib/api.js";
import { button, byId, fill, h, playerLink } from "../lib/dom.js";
import { figure, tr } from "../lib/messages.js";
import { attempt } from "../lib/tell.js";
import { offerReport, offerTakeDown } from "../widgets/people/report.js";
import { attachMenu } from "../widgets/ui/menu.js";
import { card } from "./card.js";
import { drawHeading } from "./heading.js";
import { printSheet } from "./print.js";
import { nameOf } from "./words.js";

const link = location.pathname.split("/").pop() ?? "";

/** @type {Api["SharedPosition"][] | undefined} */
let answered;

async function withAnswers() {
  answered ??= /** @type {Api["SharedCollection"]} */ (await get(`/shared/${link}?answers=true`)).positions;
  return answered;
}

async function keepCopy() {
  await ensureMe();
  location.assign(`/collections/${(await post(`/shared/${link}/copy`)).id}`);
}

export async function load() {
  /** @type {Api["SharedCollection"]} */
  const collection = await get(`/shared/${link}`);
  const { by, single, positions } = collection;
  const [name, isMine] = [nameOf(collection), by.id === boot.me?.id];
  const print = async () => printSheet(name, await withAnswers());
  const more = h("button", { type: "button", id: "more" }, tr("More"));
  drawHeading(name, tr("Shared by {name}", { name: playerLink(by) }), [
    button(tr("Keep a copy to drill"), () => attempt(keepCopy)),
    positions.length > 0 && button(tr("Print"), () => attempt(print)),
    !isMine && more,
  ]);
  attachMenu(more, () => [
    [tr("Report"), () => offerReport(by, undefined, { link })],
    boot.me?.moderator && [tr("Take the link down"), () => offerTakeDown(link, () => location.reload())],
  ]);
  const cards = positions.map((held, index) => {
    const id = held.position.position_id;
    const explain = async () =>
      (await withAnswers()).find((each) => each.position.position_id === id)?.explanation ?? null;
    const report = () => offerReport(by, undefined, { link, position: id });
    const tools = h("div", {}, !single && !isMine && button(tr("Report"), report, { class: "quiet" }));
    return card(held, { title: single ? "" : `${figure(index + 1)}. ${held.title}`, explain, tools });
  });
  fill(byId("positions"), cards);
  fill(byId("empty"), h("p", {}, tr("This collection has no positions yet."))).hidden = positions.length > 0;
}
