// Loads the bell and the list of notices lazily, so that they do not delay the first move.

import { later } from "../../lib/later.js";

later(() => import("./bell.js"));
const list = later(() => import("./notice-list.js"));

export const openNotices = async () => (await list()).openNotices();
