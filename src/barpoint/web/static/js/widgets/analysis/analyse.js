// The way to the analysis page.

/**
 * Return the path of a position's page. It leaves out "XGID=" and keeps the colons, to stay readable in a chat.
 * @param {string} xgid
 * @param {Seat} [you] the visitor's own side
 */
export const positionPath = (xgid, you) => `/position?id=${xgid.replace("XGID=", "")}${you ? `&side=${you}` : ""}`;

/** Whether a double awaits its answer in a position, given by its XGID or its text. @param {string} id */
export const awaitsTake = (id) => /:D:|:doubled/.test(id);

/**
 * Return an XGID or a position's text with another roll, or with none, and with no double pending.
 * @param {string} id
 * @param {string} faces
 */
export function withRoll(id, faces) {
  const fields = id.split(":");
  if (id.startsWith("XGID=")) return fields.map((field, index) => (index === 4 ? faces || "00" : field)).join(":");
  const terms = fields.slice(3).filter((field) => !/^(\d\d|doubled)$/.test(field));
  return [...fields.slice(0, 3), ...(faces ? [faces] : []), ...terms].join(":");
}

/** @param {string} xgid @param {Seat} [you] */
export const analyse = (xgid, you) => location.assign(positionPath(xgid, you));
