// Lazy loading of modules that are not needed to move a checker.

import { Refusal } from "./api.js";
import { tr } from "./messages.js";

const WAIT_MS = 500;

/**
 * Return a function that loads a module. The module is also prefetched just after the page has loaded, so that it is
 * there if the connection is lost later.
 * @template M
 * @param {() => Promise<M>} load
 * @returns {() => Promise<M>}
 */
export function later(load) {
  // A failure is reported when the module is wanted.
  const prefetch = () => load().catch(() => {});
  // Not requestIdleCallback, which may never fire on a page that draws nothing.
  const soon = () => setTimeout(prefetch, WAIT_MS);
  if (document.readyState === "complete") soon();
  else addEventListener("load", soon);
  return () => load().catch(didNotArrive);
}

/**
 * Turn a failed download of a module into a `Refusal` that the player can read.
 * @param {unknown} error from an `import()`
 * @returns {never}
 */
export function didNotArrive(error) {
  if (!(error instanceof TypeError)) throw error;
  const detail = tr("Part of this page did not arrive. Check your connection, and reload the page.");
  throw new Refusal({ code: "unreachable", detail });
}
