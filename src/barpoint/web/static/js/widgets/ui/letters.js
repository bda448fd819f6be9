// Telling shortcut letters from a sentence that is typed outside the chat box, whose letters must have no effect.

/** @typedef {import("./keys.js").Shortcut} Shortcut */

/** The pause that ends a run of letters: longer than a slow typist needs for one. A final key waits this long. */
export const PAUSE_MS = 1000;
/** How long a reversible key waits, so that a fast typist does not see it act and be undone. */
const REVERSIBLE_MS = 150;
const WAIT_MS = 600;
/**
 * The keys that act at once. W only stops a countdown. B opens the play field, which passes a sentence on to the chat.
 */
const AT_ONCE = ["w", "b"];
/** Matches repeats of a key that takes steps back. Players press those many times, and then type a play at once. */
const TAKING_BACK = /^(u+|x+)$/;

/** Whether these keys, each a shortcut, read as a word: "ugh", "gg" or "mmm", but not "dd" or "uuu". @param {string} keys */
const isWord = (keys) => !TAKING_BACK.test(keys) && (keys === "gg" || !/^(.)\1?$/u.test(keys));

/** The letters that have been typed with no pause between them. */
export class Letters {
  #text = "";
  /** The typed letters as a Latin keyboard has them, in lower case. */
  #keys = "";
  /** @type {{shortcut: Shortcut, event: KeyboardEvent, subject: unknown}[]} */
  #waiting = [];
  /** @type {(() => unknown)[]} */
  #reversals = [];
  #actTimer = 0;
  #pauseTimer = 0;
  #page;

  /**
   * @param {object} page
   * @param {(begun: string) => void} page.onSentence is given the start of a sentence
   * @param {() => unknown} page.subject what a final key answers
   * @param {(shortcut: Shortcut | null) => void} page.showWaiting is given the final key that is about to act
   */
  constructor(page) {
    this.#page = page;
  }

  get begun() {
    return this.#text !== "";
  }

  get takingBack() {
    return TAKING_BACK.test(this.#keys);
  }

  /** @param {KeyboardEvent} event @param {string} key its Latin letter @param {Shortcut | undefined} shortcut */
  add(event, key, shortcut) {
    if (!shortcut || isWord(this.#keys + key)) return this.toSentence();
    this.#text += event.key;
    this.#keys += key;
    this.#stopTimers();
    this.#pauseTimer = setTimeout(() => this.#finish(), PAUSE_MS);
    if (shortcut.possible?.() === false) return;
    this.#waiting.push({ shortcut, event, subject: this.#subjectOf(shortcut) });
    if (shortcut.final) this.#page.showWaiting(shortcut);
    else if (AT_ONCE.includes(key)) this.#act();
    else this.#actTimer = setTimeout(() => this.#act(), shortcut.snapshot ? REVERSIBLE_MS : WAIT_MS);
  }

  /** Treat the letters as the start of a sentence: undo what they did, and pass them to the chat. */
  toSentence() {
    const [text, reversals] = [this.#text, this.#reversals];
    this.#forget();
    for (const reverse of reversals.reverse()) reverse();
    this.#page.onSentence(text);
  }

  /** Treat the letters as shortcuts, because other input has followed. Cancel a final key, and run any other now. */
  end() {
    this.#waiting = this.#waiting.filter(({ shortcut }) => !shortcut.final);
    this.#finish();
  }

  /** @param {Shortcut} shortcut */
  #subjectOf(shortcut) {
    return (shortcut.subject ?? this.#page.subject)();
  }

  #finish() {
    const waiting = this.#waiting;
    this.#forget();
    const due = waiting.filter(({ shortcut, subject }) => !shortcut.final || subject === this.#subjectOf(shortcut));
    for (const { shortcut, event } of due) shortcut.run?.(event, "");
  }

  /** Run the keys that are waiting, although a sentence may yet follow. */
  #act() {
    for (const { shortcut, event } of this.#waiting.splice(0)) {
      if (shortcut.snapshot) this.#reversals.push(shortcut.snapshot());
      shortcut.run?.(event, "");
    }
  }

  #stopTimers() {
    clearTimeout(this.#actTimer);
    clearTimeout(this.#pauseTimer);
  }

  #forget() {
    this.#stopTimers();
    this.#text = "";
    this.#keys = "";
    this.#waiting = [];
    this.#reversals = [];
    this.#page.showWaiting(null);
  }
}
