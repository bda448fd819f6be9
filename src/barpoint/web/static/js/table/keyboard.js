// Playing by keyboard: typed plays, and the letter keys.

import { byId, formById, inputById } from "../lib/dom.js";
import { tr, trc } from "../lib/messages.js";
import { beginsPlay } from "../widgets/moving/typed.js";
import { writeInChat } from "../widgets/tables/chat.js";
import { resetForm } from "../widgets/ui/forms.js";
import { BOARD_KEYS, listenForKeys } from "../widgets/ui/keys.js";
import { answerByKey } from "./answers.js";
import { askForHint } from "./coach.js";
import { concede } from "./concede.js";
import { mayConcede } from "./core/decision.js";
import { goToNext } from "./next-table.js";

/** @typedef {import("./client.js").TableClient} TableClient */

const [form, input] = [formById("play-form"), inputById("play-text")];

/** Focus the play field, which is visible only while it has the focus. */
export const startTyping = () => input.focus();

/** @param {TableClient} client */
function wirePlayField(client) {
  form.addEventListener("submit", (event) => {
    event.preventDefault();
    const text = input.value;
    client.dispatch({ type: "typed", text });
    // The letter keys are needed for whatever comes next.
    if (!text.trim() && client.state.hand?.turn.complete) input.blur();
  });
  input.addEventListener("keydown", ({ key, ctrlKey, metaKey }) => {
    const { value, selectionStart } = input;
    const appends = value && key.length === 1 && !ctrlKey && !metaKey && selectionStart === value.length;
    if (key === "Escape") input.blur();
    else if (appends && !beginsPlay(value + key)) {
      resetForm(form);
      writeInChat(value);
    }
  });
}

/**
 * Whether a key is for the focused field. An empty play field leaves letters to the shortcuts.
 * @param {KeyboardEvent} event
 */
const belongsToField = ({ target, key }) =>
  target !== input || document.activeElement !== input || input.value !== "" || !/^[ac-z? ]$/i.test(key);

/**
 * @param {TableClient} client
 * @param {import("../widgets/ui/keys.js").Shortcut[]} shared with the other boards
 * @returns {() => void} shows the list of keys
 */
export function wireKeyboard(client, shared) {
  /** @param {"undo" | "reset" | "letGo"} type */
  const gesture = (type) => () => client.dispatch({ type: "gesture", gesture: { type } });
  const wait = () => client.dispatch({ type: "wait" });
  /** Return a function that restores the current steps, in case a letter turns out to begin a sentence. */
  const snapshot = () => {
    const turn = client.state.hand?.turn;
    return () => {
      const now = client.state.hand?.turn;
      if (turn && now !== turn && now?.graph === turn.graph)
        client.dispatch({ type: "gesture", gesture: { type: "set", turn } });
    };
  };
  const { terms } = client.state.shown.table;
  wirePlayField(client);
  // These keys take a second to act, in which the dice must not throw themselves.
  addEventListener("keydown", ({ key, target }) => {
    if (/^[dg]$/i.test(key) && target !== inputById("chat-text")) wait();
  });
  return listenForKeys(
    [
      {
        keys: [..."123456789b"],
        shown: "13/8 6/5",
        does: tr("Just type a play. Enter makes it, and Enter again ends the turn"),
        run: startTyping,
      },
      ...BOARD_KEYS,
      { keys: ["escape"], shown: trc("key", "Esc"), does: tr("Let the checker go"), run: gesture("letGo") },
      {
        keys: ["o"],
        does: tr("OK: end the turn"),
        final: true,
        possible: () => client.view.action === "move",
        run: () => client.dispatch({ type: "ok" }),
      },
      {
        keys: ["u", "backspace", "ctrl+z"],

        does: tr("Take the last step back"),
        snapshot,
        run: gesture("undo"),
      },
      { keys: ["x"], does: tr("Reset the turn"), snapshot, run: gesture("reset") },
      answerByKey("r", "roll", tr("Roll")),
      { keys: ["w"], does: tr("Wait: stop the countdown"), run: wait },
      ...[
        answerByKey("d", "double", tr("Double; press it twice"), tr("Press D again to double.")),
        answerByKey("t", "take", tr("Take")),
        answerByKey("v", "beaver", tr("Beaver; press it twice"), tr("Press V again to beaver.")),
        answerByKey("p", "pass", tr("Pass; press it twice"), tr("Press P again to pass.")),
      ].map((shortcut) => Object.assign(shortcut, { unlisted: !terms.cube })),
      {
        keys: ["g"],
        does: tr("Give up"),
        final: true,
        possible: () => mayConcede(client.state),
        run: () => concede(client, "askGiveUp"),
      },
      answerByKey("y", "accept", tr("Yes: accept a give-up")),
      answerByKey("n", "deny", tr("No: deny it")),
      {
        keys: ["j"],
        does: tr("From a slow table, jump to the next game that awaits you"),
        final: true,
        possible: () => !byId("next").hidden,
        run: goToNext,
      },
      {
        keys: ["h"],
        does: tr("Hint, against the computer"),
        run: () => askForHint(client),
      },
      {
        keys: ["a"],
        does: tr("Let a race play itself, or stop that"),
        // Stopping it costs nothing, and cannot wait.
        get final() {
          return !client.view.racing;
        },
        subject: () => client.view.mayRace,
        possible: () => client.view.mayRace,
        run: () => client.dispatch({ type: "toggleRace" }),
      },
      {
        keys: ["c"],
        does: tr("Chat; Esc leaves it"),
        run(event, before) {
          if (!before) event.preventDefault();
          writeInChat(before);
        },
      },
      ...shared,
    ],
    { belongsToField, onSentence: writeInChat, subject: () => client.state.shown.table.seq },
  );
}
