// Adding a member, and changing a name or a starting rating.

import { Refusal } from "../lib/api.js";
import { h } from "../lib/dom.js";
import { tr } from "../lib/messages.js";
import { note } from "../lib/tell.js";
import { shownName } from "../lib/words.js";
import { field, wholeNumber } from "../widgets/ui/forms.js";
import { act, askFor } from "./act.js";

/** @param {{rating: number, experience: number}} [start] */
const startFields = (start) =>
  h(
    "div",
    { class: "halves" },
    field(tr("Starting rating"), { name: "rating", inputmode: "numeric", placeholder: 1500, value: start?.rating }),
    field(tr("Experience"), { name: "experience", inputmode: "numeric", placeholder: 0, value: start?.experience }),
  );

/** Return the numbers that were typed. An empty field has a newcomer's. @param {Record<string, string>} values */
function startOf(values) {
  const rating = values.rating.trim() ? Number(values.rating.replace(",", ".")) : undefined;
  if (Number.isNaN(rating)) throw new Refusal({ code: "malformed", detail: tr("Type a number."), field: "rating" });
  return { rating, experience: wholeNumber(values.experience, "experience") };
}

export const askForMember = () =>
  askFor(
    tr("Add a member"),
    [field(tr("Name"), { name: "name", autocomplete: "off" }), startFields()],
    tr("Add them"),
    async (values) => {
      const { name } = await act("members", { name: values.name, ...startOf(values) });
      note(tr("{name} is on the roster.", { name: String(name) }));
    },
  );

/** @param {Api["RosterEntry"]} member */
export const askForStart = (member) =>
  askFor(tr("Starting rating of {name}", { name: member.name }), [startFields(member)], tr("Save"), async (values) =>
    act(`members/${member.id}/rating`, startOf(values)),
  );

/** @param {Named} player @param {boolean} logsIn whether the name is also their login */
export const askForName = (player, logsIn) =>
  askFor(
    tr("Rename {name}", { name: shownName(player.name) }),
    [
      logsIn && h("p", { class: "muted" }, tr("They will log in with the new name, so tell them.")),
      field(tr("New name"), { name: "name", value: player.name, autocomplete: "off" }),
    ],
    tr("Change name"),
    ({ name }) => act(`members/${player.id}/rename`, { name, reason: tr("Renamed on the roster") }),
  );
