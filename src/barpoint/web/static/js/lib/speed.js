// The speeds of animation that a player can choose.

/** Scale a duration to an animation speed. @param {string} speed @param {number} ms */
export const atSpeed = (speed, ms) => ms * ({ slow: 1.6, fast: 0.5, instant: 0 }[speed] ?? 1);
