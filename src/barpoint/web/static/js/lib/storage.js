// Browser storage, which private modes and full disks may refuse.

/**
 * Return a stored value, or null if there is none.
 * @param {string} key
 * @param {"localStorage" | "sessionStorage"} [area]
 * @returns {any}
 */
export function recall(key, area = "localStorage") {
  try {
    return JSON.parse(window[area].getItem(`barpoint.${key}`) ?? "null");
  } catch {
    return null;
  }
}

/**
 * Store a value as JSON.
 * @param {string} key
 * @param {unknown} value null forgets
 * @param {"localStorage" | "sessionStorage"} [area]
 */
export function remember(key, value, area = "localStorage") {
  try {
    if (value === null) window[area].removeItem(`barpoint.${key}`);
    else window[area].setItem(`barpoint.${key}`, JSON.stringify(value));
  } catch {
    // The page works without it.
  }
}
