// The free board's page.

import { SEATS, sidesOf } from "../board/sides.js";
import { AbortScope } from "../lib/abort-scope.js";
import { boot, ensureMe, post } from "../lib/api.js";
import { byId, set } from "../lib/dom.js";
import { Live } from "../lib/live.js";
import { tr, trc } from "../lib/messages.js";
import { viewFrom } from "../lib/orientation.js";
import { sound } from "../lib/sound.js";
import { announce, attempt, lastingNote, note } from "../lib/tell.js";
import { dotted, SIDE_NAMES, sentences, VARIANT_NAMES } from "../lib/words.js";
import { boardControls, onClick } from "../widgets/site/controls.js";
import { myBoard } from "../widgets/site/my-board.js";
import { onChat, showWatchers, writeInChat } from "../widgets/tables/chat.js";
import { drawPlates } from "../widgets/tables/plates.js";
import { namesAt } from "../widgets/tables/seats.js";
import { showStatus } from "../widgets/tables/status.js";
import { confirmed } from "../widgets/ui/dialog.js";
import { BOARD_KEYS, listenForKeys } from "../widgets/ui/keys.js";
import { attachMenu } from "../widgets/ui/menu.js";
import { openSheet } from "../widgets/ui/sheet.js";
import { AnalysisPanel } from "./analysis.js";
import { startCooldown } from "./cooldown.js";
import { changeGame, drawMovers, showPeople, turnCube } from "./dialogs.js";
import { Hands } from "./hands.js";
import { learnNames, logEvent, reloadLog } from "./log.js";
import { notMade, Outbox } from "./outbox.js";
import { RollButtons } from "./rolls.js";
import { Undos } from "./undo.js";
import { dismissWin, drawWin, winText } from "./win.js";

/** @type {Table | null} */
let table = null;
/** @type {Seat | undefined} */
let you;
/** @type {Presence | null} */
let presence = null;

const board = myBoard(byId("board"), { numbers: "homes", arrows: true });
const analysis = new AnalysisPanel(draw);
const hands = new Hands(board, send, whyCannotMove, draw);
const rolls = new RollButtons(send);
const outbox = new Outbox();
const undos = new Undos(() => send({ type: "undo", if_seq: table?.seq }));
const seatScope = new AbortScope();
const cubeScope = new AbortScope();

const live = new Live(`/tables/${boot.table}/live`, {
  table: receive,
  presence(frame) {
    presence = frame;
    showWatchers(frame);
    draw();
  },
  drag: (frame) => hands.follow(frame),
  chat: onChat,
  error({ detail }) {
    note(detail);
    outbox.refused();
    undos.forget();
    hands.forget();
    draw();
  },
  lost() {
    undos.forget();
    if (table) outbox.cutOff(table.seq);
  },
});

// A visitor becomes a guest at once, since the host can let only a named player move.
attempt(() => ensureMe());

/** @param {TableFrame<FreeEvent>} frame */
function receive(frame) {
  const missedSome = !frame.events.length && frame.table.seq !== table?.seq;
  if (frame.table.variant !== table?.variant) hands.letGo();
  ({ table, you } = frame);
  learnNames(table);
  viewFrom(you);
  if (!frame.events.length) hands.forget();
  if (missedSome) attempt(catchUpLog);
  attempt(() => outbox.outcome(frame.table).then((outcome) => outcome && lastingNote(outcome)));
  for (const event of frame.events) {
    announce(logEvent(event));
    outbox.heard(event);
    if (event.type !== "placed") continue;
    if (event.player === boot.me?.id) hands.answered();
    else sound(event.hit || event.pin ? "hit" : "checker");
  }
  undos.heard(frame.events);
  draw();
  for (const event of frame.events) {
    if (event.type !== "threw") continue;
    sound("dice");
    board.tumble([0, 1].filter((die) => event.faces[die]));
  }
}

async function catchUpLog() {
  let logged = -1;
  while (table && logged < table.seq) logged = await reloadLog(table.id);
}

/** Return why I may not move, or null if I may. */
function whyCannotMove() {
  if (table?.status !== "playing") return tr("This board has been closed.");
  if (you || table.free?.permitted.some(({ id }) => id === boot.me?.id)) return null;
  return table.seats.orange
    ? tr("You are watching. The host can let you move too.")
    : tr("You are watching. Take the empty seat to move.");
}

/** @param {import("./outbox.js").Command} command */
function send(command) {
  const why =
    whyCannotMove() ??
    (live.send(command) ? null : sentences(tr("There is no connection just now."), notMade([command])));
  if (!why) outbox.sent(command);
  else if (command.type !== "drag") note(why);
  return !why;
}

function draw() {
  if (!table?.free) return;
  const { free, cube } = table;
  analysis.update(table);
  board.numberFor(analysis.numbers);
  const sides = hands.over(sidesOf(table.board, table));
  const { selected } = hands;
  const play = selected ? null : analysis.shown;
  /** @type {DieView[]} */
  const dice = SEATS.map((colour, die) => ({ face: free.faces[die], colour, half: "white" }));
  board.show({
    sides,
    cube,
    dice,
    linked: free.linked,
    mover: selected?.colour ?? play?.mover,
    selected: selected?.point,
    arrows: play ? [{ steps: play.steps, style: "best" }] : [],
  });
  drawPlates(table, sides, presence, null);
  const why = whyCannotMove();
  seatScope.follow(String([table.status, you]));
  cubeScope.follow(String([cube?.value, cube?.owner, table.seats.orange?.id, why]));
  if (you === "white") drawMovers(table, presence?.spectators ?? [], send);
  const help = selected
    ? tr("Now choose where it goes.")
    : sentences(
        tr("Drag any checker anywhere."),
        free.linked ? tr("Either ROLL throws both dice.") : tr("Drag round the dice to link them."),
      );
  showStatus(winText(table) ?? dotted(VARIANT_NAMES[table.variant], why ?? help), Boolean(free.win));
  drawWin(table);
  rolls.draw(dice, free.linked, Boolean(why));
  for (const control of [byId("cube"), byId("link")]) set(control, { disabled: Boolean(why) });
  set(byId("cube"), { hidden: !cube });
  set(byId("link"), { "aria-pressed": free.linked });
  set(byId("undo"), { disabled: Boolean(why) || !free.can_undo });
  const seatFree = !you && !table.seats.orange && table.status === "playing";
  set(byId("sit"), { hidden: !seatFree });
  set(byId("invite"), { hidden: seatFree });
  set(byId("table"), { "data-seq": table.seq });
}

/** @param {boolean} linked */
const link = (linked) => linked !== table?.free?.linked && send({ type: "link", linked });
const toggleLink = () => startCooldown(byId("link")) || link(!table?.free?.linked);
const undo = () => undos.ask();
const cubeDialog = () => table?.cube && !whyCannotMove() && turnCube(table, send, cubeScope.signal);

function letGo() {
  board.gestures.tap?.(null);
  dismissWin();
}

async function leave() {
  const sure =
    you === "orange" ||
    (await confirmed(
      tr("Close this board?"),
      tr("It can still be looked at, but nobody can move on it again."),
      tr("Close it"),
      seatScope.signal,
    ));
  if (sure) send({ type: "leave" });
}

board.gestures.lasso = (dice) => (dice.length ? link(dice.length === 2) : note(whyCannotMove() ?? ""));
board.gestures.tapDice = () => {
  board.gestures.tap?.(null);
  note(whyCannotMove() ?? tr("Each die is thrown by the ROLL button that shows it."));
};
board.gestures.tapCube = cubeDialog;
onClick("link", toggleLink);
onClick("undo", undo);
onClick("cube", cubeDialog);
onClick("invite", () => table && showPeople(table, you === "white", seatScope.signal));
onClick("sit", () => attempt(() => ensureMe().then(() => post(`/tables/${boot.table}/join`))));
for (const change of ["prefs", "me"]) document.addEventListener(change, draw);
// The panel can be used before the socket is open.
if (boot.frame) analysis.update(boot.frame.table);
if (location.hash === "#analysis") openSheet("analysis");

const shared = boardControls(board, () => ({
  viewer: "white",
  names: table ? namesAt(table) : SIDE_NAMES,
}));
const showKeys = listenForKeys(
  [
    ...BOARD_KEYS,
    {
      keys: ["escape"],
      shown: trc("key", "Esc"),
      does: tr("Let the checker go, or put the win's banner away"),
      run: letGo,
    },
    // Not digits: at a refereed table those begin a typed play, and the habit would throw again.
    { keys: ["j"], does: tr("Roll the first die"), final: true, run: () => rolls.throw(0) },
    { keys: ["k"], does: tr("Roll the second die"), final: true, run: () => rolls.throw(1) },
    { keys: ["l"], does: tr("Link or unlink the dice"), final: true, run: toggleLink },
    { keys: ["u", "ctrl+z"], does: tr("Undo"), final: true, run: undo },
    { keys: ["d"], does: tr("Turn the cube"), final: true, run: cubeDialog },
    ...shared.shortcuts,
  ],
  { onSentence: writeInChat },
);

attachMenu(byId("checkers"), () => [
  [tr("Change colours"), shared.openColours],
  [tr("Setup for play"), () => send({ type: "setup", if_seq: table?.seq })],
]);
attachMenu(byId("more"), () => [
  !whyCannotMove() && [tr("Change the game"), () => changeGame(send, seatScope.signal)],
  ...shared.items(),
  [tr("Keyboard"), showKeys],
  you && table?.status === "playing" && [you === "white" ? tr("Close this board") : tr("Leave my seat"), leave],
  [tr("Lobby"), () => location.assign("/")],
]);
