// Asking for a review, and waiting for it.

import { ensureMe, get, post } from "../lib/api.js";
import { byId, set } from "../lib/dom.js";
import { tr, trn } from "../lib/messages.js";
import { attempt } from "../lib/tell.js";
import { onClick } from "../widgets/site/controls.js";

const POLL_MS = 600;

/** @param {Review} state */
const isPending = ({ status }) => status === "queued" || status === "running";

/** @param {Review} state @param {boolean} asked */
function draw(state, asked) {
  // Asking also moves up a review that waits for the engine's idle time.
  const askable = state.status === "failed" || (state.status === "queued" && !asked);
  byId("ask-review").hidden = !state.table || state.outdated || !askable;
  byId("outdated").hidden = !state.outdated || isPending(state);
  byId("progress").hidden = !isPending(state);
  set(byId("progress-bar"), { max: state.total || 1, value: state.total ? state.done : null });
  byId("progress-text").textContent =
    state.status === "running" && state.total
      ? trn("Reviewing: {done} of {count} move", "Reviewing: {done} of {count} moves", state.total, {
          done: state.done,
        })
      : tr("Waiting for the engine…");
  byId("failure").textContent = state.failure;
}

/**
 * @param {string | null | undefined} id of the review, if there is one yet
 * @param {Table | null} table
 * @param {boolean} wanted whether the link that led here asks for it
 * @param {(id: string, result: NonNullable<Review["result"]>, hinted: boolean) => void} show
 */
export function awaitReview(id, table, wanted, show) {
  let [asked, timer, shownMethod] = [false, 0, 0];

  /** @param {Review} state */
  function follow(state) {
    draw(state, asked);
    clearTimeout(timer);
    if (isPending(state))
      timer = setTimeout(() => get(`/reviews/${state.id}`).then(follow, () => follow(state)), POLL_MS);
    if (state.result && state.result.method !== shownMethod) {
      shownMethod = state.result.method;
      show(state.id, state.result, state.hinted);
    }
    id = state.id;
    return state;
  }

  async function ask() {
    await ensureMe();
    const state = await post(`/tables/${table?.id}/review`);
    asked = true;
    follow(state);
  }

  async function askAgain() {
    await ensureMe();
    follow(await post(`/reviews/${id}/again`));
  }

  onClick("review-again", () => attempt(askAgain));
  onClick("ask-review", () => attempt(ask));
  if (id)
    attempt(async () => {
      if (isPending(follow(await get(`/reviews/${id}`))) && table && wanted) await ask();
    });
  else if (table?.status !== "finished")
    byId("failure").textContent = tr("A table can be reviewed once it has finished.");
  else {
    byId("ask-review").hidden = false;
    if (wanted) attempt(ask);
  }
}
