// My unfinished tables as small boards, those that await me first.

import { diceOf, SEATS, sidesOf } from "../board/sides.js";
import { boot } from "../lib/api.js";
import { byId, h, icon, named, redraw, set } from "../lib/dom.js";
import { tr, trn } from "../lib/messages.js";
import { announce } from "../lib/tell.js";
import { dotted, termsText, timeLeftText } from "../lib/words.js";
import { myBoard } from "../widgets/site/my-board.js";
import { namesAt } from "../widgets/tables/seats.js";
import { scoreText, withRating } from "./listings.js";
import { LobbyList } from "./lobby-list.js";

/** @typedef {{who: import("../lib/dom.js").Child[], action: string, urgent?: boolean}} Part */
/** @typedef {Part & {table: Api["OwnTable"], you: Seat | undefined}} Game */

const FEW = 10;
const YOUR_TURN = tr("Your turn");
const title = document.title;

/**
 * Return a table's caption, its link's label, and whether it awaits me.
 * @param {Api["OwnTable"]} table
 * @param {Seat | undefined} you
 * @returns {Part}
 */
function captionOf({ seats, terms, status, turn, kind, hindrance }, you) {
  const opponent = you === "white" ? seats.orange : seats.white;
  const name = withRating(opponent);
  if (kind === "free") return { who: opponent ? tr("With {name}", { name }) : [tr("Your board")], action: tr("Open") };
  if (terms.one_device)
    return { who: [tr("{white} against {orange}", namesAt({ seats, terms }))], action: tr("Resume") };
  if (!you) return { who: tr("{name} challenges you", { name }), action: tr("Answer"), urgent: true };
  if (hindrance && terms.invited)
    return { who: tr("{name} cannot accept as it stands", { name: named(terms.invited.name) }), action: tr("Open") };
  if (!opponent)
    return {
      who: terms.invited
        ? tr("Waiting for {name}", { name: named(terms.invited.name) })
        : [tr("Waiting for an opponent")],
      action: tr("Open"),
    };
  const who = tr("Against {name}", { name });
  if (status === "waiting")
    return { who, action: seats[you]?.ready ? tr("Open") : tr("Confirm"), urgent: !seats[you]?.ready };
  return { who, action: turn === you ? YOUR_TURN : tr("Open"), urgent: turn === you };
}

class Card {
  #host = h("div", { class: "board-host", "aria-hidden": "true" });
  #caption = h("div", { class: "caption" });
  element = h("li", {}, this.#host, this.#caption);

  /** @param {Seat | undefined} you */
  constructor(you) {
    this.board = myBoard(this.#host, { seat: you ?? "orange", still: true, arrows: false });
  }

  /** @param {Game} game */
  show({ table, you, who, action, urgent }) {
    const described = `about-${table.id}`;
    const changed = redraw(this.#caption, [table, you], () => [
      h("b", { id: described }, who),
      h("small", {}, dotted(scoreText(table, you), termsText(table))),
      h(
        "div",
        { class: "call" },
        h("a", { href: `/t/${table.id}`, "aria-describedby": described }, action),
        table.hours_left !== null && h("small", {}, timeLeftText(table.hours_left)),
      ),
    ]);
    if (!changed) return;
    const { board, dice, cube, turn } = table;
    this.element.classList.toggle("urgent", Boolean(urgent));
    this.board.show({ sides: sidesOf(board), cube, dice: dice && turn ? diceOf(turn, dice) : [] });
  }
}

/** @type {Map<string, Card>} */
const cards = new Map();

/**
 * Draw a card for each game. Cards are reused, since a board is costly to make and may hold the focus.
 * @param {HTMLElement} list
 * @param {Game[]} games
 */
function drawCards(list, games) {
  for (const [id, card] of cards) {
    if (games.some(({ table }) => table.id === id)) continue;
    card.board.destroy();
    card.element.remove();
    cards.delete(id);
  }
  for (const [place, game] of games.entries()) {
    const card = cards.get(game.table.id) ?? new Card(game.you);
    cards.set(game.table.id, card);
    if (list.children[place] !== card.element) list.insertBefore(card.element, list.children[place] ?? null);
    card.show(game);
  }
}

const lobbyList = new LobbyList("mine", FEW, drawCards);
let awaitedCount = 0;

/**
 * Say how many games await me, at the top of the page and in the tab's title. Their boards may be out of view.
 * @param {Game[]} urgent
 */
function showAwaited(urgent) {
  if (urgent.length > awaitedCount) announce(tr("A table is waiting for you."));
  awaitedCount = urgent.length;
  const href = awaitedCount === 1 ? `/t/${urgent[0].table.id}` : "#mine-section";
  const text = trn("{count} game awaits you", "{count} games await you", awaitedCount);
  redraw(set(byId("awaited"), { href, hidden: !awaitedCount }), text, () => [icon("bell"), text]);
  document.title = awaitedCount
    ? `● ${dotted(urgent[0].action === YOUR_TURN ? YOUR_TURN : tr("A table awaits you"), title)}`
    : title;
}

/** Return a game's sort rank: those that await me first, and people before the computer. @param {Game} game */
const precedence = ({ urgent, table }) => (urgent ? 0 : 2) + (table.terms.computer ? 1 : 0);

/** Return the hours left to move. A live table counts as 0, so that it sorts first. @param {Game} game */
const hoursLeft = ({ table }) => table.hours_left ?? 0;

/**
 * Whether this is a challenge that I cannot accept. If tokens are short, a lower wager can still be offered.
 * @param {Api["OwnTable"]} table
 */
const cannotAccept = ({ terms, hindrance }) =>
  terms.invited?.id === boot.me?.id && hindrance !== null && hindrance !== "cannot_cover";

/** @param {Api["OwnTable"][]} tables */
export function showMyGames(tables) {
  const games = tables
    .filter((table) => !cannotAccept(table))
    .map((table) => {
      const you = SEATS.find((seat) => table.seats[seat] && table.seats[seat].id === boot.me?.id);
      return { table, you, ...captionOf(table, you) };
    });
  games.sort((one, another) => precedence(one) - precedence(another) || hoursLeft(one) - hoursLeft(another));
  lobbyList.show(games);
  showAwaited(games.filter(({ urgent }) => urgent));
}
