// Which names belong to bots. All JSON from the server is parsed here, so that any name can be labelled when drawn.

/** @type {Set<string>} */
const bots = new Set();

/** @param {string} name */
export const isBot = (name) => bots.has(name);

/**
 * Parse JSON, and note which of the players in it are bots.
 * @param {string} json a reply, a frame or a page's first data
 * @returns {any}
 */
export function parseNotingBots(json) {
  return JSON.parse(json, (_key, value) => {
    // All deleted players share one name.
    if (value?.bot === true && value.name !== "Deleted player") bots.add(value.name);
    else if (value?.bot === false) bots.delete(value.name);
    return value;
  });
}
