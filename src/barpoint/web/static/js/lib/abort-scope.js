// An abort signal that fires when a key changes. It closes dialogs that are about something past, such as the last
// game.

export class AbortScope {
  #key = "";
  #controller = new AbortController();

  /** The signal that is aborted when the key next changes. */
  get signal() {
    return this.#controller.signal;
  }

  /** @param {string} key */
  is(key) {
    return key === this.#key;
  }

  /** Set the key. If it has changed, abort the signal and make a new one. @param {string} key */
  follow(key) {
    if (this.is(key)) return;
    this.#key = key;
    this.#controller.abort();
    this.#controller = new AbortController();
  }
}
