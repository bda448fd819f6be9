// Asking the engine about a position that keeps changing: one question at a time, and none twice.

/**
 * @template T
 * @typedef {{key: string, answer?: T, failure?: Error}} Outcome
 */

const KEPT = 200;

/** @template T */
export class Questions {
  /** @type {Map<string, T>} */
  #answers = new Map();
  /** The one question whose answer is still wanted. @type {string | null} */
  #wanted = null;
  #timer = 0;
  #due = false;
  #busy = false;

  /** @param {(key: string) => Promise<T>} send @param {(outcome: Outcome<T>) => void} report */
  constructor(send, report) {
    this.send = send;
    this.report = report;
  }

  /**
   * Ask a question, unless another replaces it first. One that was answered before is reported at once.
   * @param {string} key
   * @param {number} pauseMs how long to wait for further changes
   */
  ask(key, pauseMs) {
    this.withdraw();
    if (this.#answers.has(key)) return this.report({ key, answer: this.#answers.get(key) });
    this.#wanted = key;
    this.#timer = setTimeout(() => {
      this.#due = true;
      this.#work();
    }, pauseMs);
  }

  withdraw() {
    clearTimeout(this.#timer);
    this.#wanted = null;
    this.#due = false;
  }

  async #work() {
    if (this.#busy || !this.#due || this.#wanted === null) return;
    const key = this.#wanted;
    this.#busy = true;
    /** @type {Outcome<T>} */
    const outcome = await this.send(key).then(
      (answer) => ({ key, answer }),
      (failure) => ({ key, failure }),
    );
    this.#busy = false;
    if (outcome.answer) this.#answers.set(key, outcome.answer);
    if (this.#answers.size > KEPT) this.#answers.delete([...this.#answers.keys()][0]);
    if (key !== this.#wanted) return void this.#work();
    this.withdraw();
    this.report(outcome);
  }
}
