// Keys that say whether two frames are about the same turn or game. `seq` cannot, since even a denied give-up changes
// it.

/** Return a key that stays the same throughout a turn. @param {Table} table */
export const turnKey = ({ board, dice, offer, match }) =>
  JSON.stringify([board, dice ?? offer?.dice ?? null, match?.game]);

/**
 * Return a key for what giving up would concede. It changes with the game, the cube, and a pending double or offer.
 * @param {Table} table
 */
export const concessionKey = ({ status, match, cube, awaiting }) =>
  JSON.stringify([status, match?.game, cube, ["take_or_pass", "accept_or_deny"].includes(awaiting?.action ?? "")]);
