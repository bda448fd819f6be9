// The page on which a match is recorded: it connects each key and button to the editor.

import { boot, get, Refusal, request } from "../lib/api.js";
import { byId, fill, formById, inputById } from "../lib/dom.js";
import { tr, trc } from "../lib/messages.js";
import { note } from "../lib/tell.js";
import { plainDigits } from "../lib/words.js";
import { missing } from "../widgets/moving/turn-words.js";
import { legsIn, typePlay } from "../widgets/moving/typed.js";
import { boardControls, onClick, rotate } from "../widgets/site/controls.js";
import { dicePad, FACES } from "../widgets/ui/dice-pad.js";
import { listenForKeys } from "../widgets/ui/keys.js";
import { attachMenu } from "../widgets/ui/menu.js";
import { RecordBoard } from "./board.js";
import { askResignation, askToFinish, askToLetStand, askToRemoveGame, wireDetails } from "./dialogs.js";
import { drawDesk, entryButtons, PLAY_KEYS } from "./draw.js";
import { Editor } from "./editor.js";

const RETRY_MS = 1000;
const typed = inputById("play-text");
/** @type {Editor} */
let editor;
/** @type {RecordBoard} */
let board;
let finished = false;

function draw() {
  board.draw();
  drawDesk(editor);
}

/** Return a handler that puts an action in the editor's queue. @param {() => unknown} action */
const queued = (action) => () => editor.enqueue(action);

/** Go back to the last roll, if its play was filled in or taken and nothing has been entered since. */
const openRoll = () => editor.offer || editor.goTo(editor.at - 1);

async function toggleIllegal() {
  await openRoll();
  if (editor.offer) editor.hand = editor.hand?.stands ? null : { steps: [], complete: true, stands: true };
}

/** @param {string} text */
async function playTyped(text) {
  await openRoll();
  if (!board.turn) return note(tr("Enter the roll first."));
  const [{ turn, problem }, legs] = [typePlay(board.turn, text), legsIn(text)];
  if (!problem && turn.complete) return editor.play(turn.steps);
  const why = problem ?? missing(turn);
  if (!legs?.length) return note(why);
  if (await askToLetStand(why)) await editor.play(legs, true);
}

async function finish() {
  const review = await askToFinish(editor);
  finished = Boolean(review);
  if (review) location.assign(`/reviews/${review}`);
}

function wireButtons() {
  fill(
    byId("pad"),
    dicePad((face) => editor.enqueue(() => editor.enterDie(face))),
  );
  for (const button of entryButtons) {
    const type = /** @type {Api["DraftEntry"]["type"]} */ (button.dataset.entry);
    button.addEventListener(
      "click",
      queued(() => editor.enter({ type })),
    );
  }
  const actions = {
    accept: () => editor.accept(),
    undo: () => editor.undo(),
    stand: () => editor.play(editor.line?.entry.steps ?? [], true),
    resign: () => askResignation(editor),
    illegal: toggleIllegal,
    finish,
    insert: () => editor.insert(),
    remove: () => editor.remove(),
    "to-end": () => editor.showGame(editor.view.games.length - 1).then(() => editor.goTo(Infinity)),
  };
  for (const [id, action] of Object.entries(actions)) onClick(id, queued(action));
  const games = inputById("game");
  games.addEventListener("change", () => {
    const game = Number(games.value);
    editor.enqueue(() => editor.showGame(game));
    if (!games.matches(":focus-visible")) games.blur();
  });
  formById("play-form").addEventListener("submit", (event) => {
    event.preventDefault();
    const text = typed.value;
    typed.value = "";
    typed.blur();
    if (text.trim()) editor.enqueue(() => playTyped(text));
  });
  typed.addEventListener("keydown", ({ key }) => key === "Escape" && typed.blur());
  // A clicked button must not keep the focus, or Enter would press it again.
  byId("table").addEventListener("mousedown", (event) => {
    if (event.target instanceof Element && event.target.closest("button")) event.preventDefault();
  });
}

/**
 * Make a shortcut whose action waits in the editor's queue.
 * @param {string[]} keys @param {string | undefined} shown @param {string} does @param {(key: string) => unknown} action
 * @returns {import("../widgets/ui/keys.js").Shortcut}
 */
const shortcut = (keys, shown, does, action) => ({
  keys,
  shown,
  does,
  run(event) {
    const { key, target, repeat } = event;
    const onControl = target instanceof Element && target.closest("button, a, [data-control], .menu");
    if (onControl && /^(Enter| |Arrow.*|Escape)$/.test(key)) return;
    event.preventDefault();
    if (onControl && target instanceof HTMLElement) target.blur();
    if (!repeat || key.startsWith("Arrow")) editor.enqueue(() => action(plainDigits(key)));
  },
});

function wireKeysAndMenu() {
  const shared = boardControls(board.board, () => ({
    viewer: editor.line?.seat ?? editor.moment.due ?? "white",
    names: editor.view.terms.players,
  }));
  /** @param {string} key @param {Api["DraftEntry"]["type"]} type @param {string} does */
  const cube = (key, type, does) => shortcut([key], undefined, does, () => editor.enter({ type }));
  const showKeys = listenForKeys([
    shortcut(FACES.map(String), "1–6", tr("Enter a die. It also takes the play that is waiting"), (key) =>
      editor.enterDie(Number(key)),
    ),
    shortcut(["enter", " "], trc("key", "Enter"), tr("Take the play that is lit"), () => editor.accept()),
    shortcut(PLAY_KEYS, PLAY_KEYS.join(" "), tr("Take the second, third, fourth or fifth play"), (key) =>
      editor.accept(PLAY_KEYS.indexOf(key) + 1),
    ),
    shortcut(["arrowup", "arrowdown"], "↑ ↓", tr("Light another play"), (key) =>
      editor.pick(key === "ArrowUp" ? -1 : 1),
    ),
    {
      keys: ["/"],
      does: tr("Type a play, legal or not"),
      run(event) {
        event.preventDefault();
        typed.focus();
      },
    },
    cube("d", "double", tr("Double")),
    cube("t", "take", tr("Take")),
    cube("p", "pass", tr("Pass")),
    cube("v", "beaver", tr("Beaver")),
    shortcut(["r"], undefined, tr("Resign"), () => askResignation(editor)),
    shortcut(["u", "backspace", "ctrl+z"], undefined, tr("Undo"), () => editor.undo()),
    shortcut(["arrowleft", "arrowright"], "← →", tr("Go to an earlier or a later line, to correct it"), (key) =>
      editor.goTo(editor.at + (key === "ArrowLeft" ? -1 : 1)),
    ),
    shortcut(["i", "insert"], undefined, tr("Insert a turn before this line"), () => editor.insert()),
    shortcut(["x", "delete"], undefined, tr("Remove this line"), () => editor.remove()),
    shortcut(["escape", "end"], trc("key", "Esc"), tr("Go on from the end"), () => editor.goTo(Infinity)),
    ...shared.shortcuts,
  ]);
  const openDetails = wireDetails(editor);
  attachMenu(byId("more"), () => [
    [tr("Players and rules"), openDetails],
    [tr("Remove this game"), queued(() => askToRemoveGame(editor))],
    [tr("Rotate"), rotate],
    ...shared.items(),
    [tr("Keyboard"), showKeys],
    [tr("My drafts"), () => location.assign("/record")],
  ]);
}

/** @param {string} why */
function showNothing(why) {
  fill(byId("closed"), why);
  byId("nothing").hidden = false;
}

async function start() {
  if (!boot.me) return showNothing(tr("Log in to go on with your draft."));
  const view = await get(`/recordings/${location.pathname.split("/")[2]}`);
  const pause = () => new Promise((resolve) => setTimeout(resolve, RETRY_MS));
  byId("table").hidden = false;
  editor = new Editor(view, { request, pause, tell: note, changed: draw });
  board = new RecordBoard(editor, draw);
  wireButtons();
  wireKeysAndMenu();
  addEventListener("beforeunload", (event) => editor.busy && !finished && event.preventDefault());
  draw();
}

start().catch((refusal) => {
  if (!(refusal instanceof Refusal)) throw refusal;
  showNothing(refusal.message);
});
