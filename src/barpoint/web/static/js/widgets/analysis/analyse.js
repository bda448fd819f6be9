// The way to the analysis page.

/**
 * Return the path of a position's page. It leaves out "XGID=" and keeps the colons, to stay readable in a chat.
 * @param {string} xgid
 * @param {Seat} [you] the visitor's own side
 */
export const positionPath = (xgid, you) => `/position?id=${xgid.replace("XGID=", "")}${you ? `&side=${you}` : ""}`;

/** Whether a double awaits its answer in a position, given by its XGID or its text. @param {string} id */
export const awaitsTake = (id) => /:D:|:doubled/.test(id);

/** @param {string} xgid @param {Seat} [you] */
export const analyse = (xgid, you) => location.assign(positionPath(xgid, you));
