// Adding a position to my drills, from any page that shows one.

import { ensureMe, post } from "../../lib/api.js";
import { tr } from "../../lib/messages.js";
import { attempt, note } from "../../lib/tell.js";

/** @param {string} id @param {boolean} [cube] the decision before the roll */
export const addDrill = (id, cube = false) =>
  attempt(async () => {
    await ensureMe();
    await post("/drills", { id, cube });
    note(tr("It is in your drills."));
  });
