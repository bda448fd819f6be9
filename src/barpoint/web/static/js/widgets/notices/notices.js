// The way to notices, whose code arrives only once the page is ready for a move.

import { later } from "../../lib/later.js";

later(() => import("./bell.js"));
const list = later(() => import("./notice-list.js"));

export const openNotices = async () => (await list()).openNotices();
