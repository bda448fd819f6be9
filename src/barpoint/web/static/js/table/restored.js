// A page that was open while the club was restored from a backup.

import { boot } from "../lib/api.js";
import { reloadWithFlash } from "../lib/flash.js";
import { tr } from "../lib/messages.js";
import { sentences } from "../lib/words.js";

/**
 * Reload the page after a restore, since its log and chat still hold what was undone, and its login may have ended.
 * @param {TableFrame<GameEvent>} frame
 */
export function reloadIfRestored({ table, you }) {
  const first = /** @type {TableFrame<GameEvent>} */ (boot.frame);
  if (table.restored_at === first.table.restored_at) return;
  reloadWithFlash(
    sentences(
      tr("The club was restored from a backup, and this table goes on from there."),
      boot.me && !boot.me.guest && first.you && !you && tr("Log in again to play on."),
    ),
  );
}
