// Sorting the roster's members into a league's divisions.

import { get } from "../../lib/api.js";
import { button, fill, h, named } from "../../lib/dom.js";
import { figure, tr, trn } from "../../lib/messages.js";
import { attempt } from "../../lib/tell.js";
import { dotted } from "../../lib/words.js";

/** @typedef {{id: number, name: string, rating: number, remark?: string}} Member */
/** @typedef {{name: string, players: Member[]}} Division */

const MOST_DIVISIONS = 16;
const LEFT_OUT = -1;

export class DivisionPicker {
  /** @type {Division[]} */
  divisions;
  /** The roster's members that match the search, as far as they have been fetched. @type {Member[]} */
  #found = [];
  /** @type {number | null} */
  #next = null;
  #game = "";
  /** The members' ratings in the league's game, once they have been fetched. @type {Map<number, number>} */
  #ratings = new Map();
  #lists = h("div", { class: "stack" });
  #others = h("ul", { class: "picker-list" });
  #search = h("input", { type: "search", "aria-label": tr("Find a member"), placeholder: tr("Find a member") });
  #addAll = button(tr("Add all of these"), () => this.#place(this.#unplaced(), this.divisions.length - 1));
  #more = button(tr("Show more players"), () => attempt(() => this.#fetch(this.#next)), { class: "quiet" });
  #another = button(tr("Add a division"), () => this.#addDivision());
  #empty = h(
    "p",
    { class: "muted", hidden: true },
    h("a", { href: "/roster" }, tr("Add members to the roster first.")),
  );
  element = h(
    "div",
    { class: "stack whole division-picker" },
    this.#lists,
    h(
      "div",
      { class: "row snug" },
      this.#another,
      button(tr("Divide by rating"), () => this.#divideByRating()),
    ),
    h("h3", {}, tr("Not playing")),
    h("div", { class: "joined" }, this.#search, this.#addAll),
    this.#empty,
    this.#others,
    this.#more,
  );

  /** @param {Division[]} divisions */
  constructor(divisions) {
    this.divisions = divisions;
    this.#search.addEventListener("input", () => attempt(() => this.#fetch(null)));
    this.#search.addEventListener("keydown", (event) => event.key === "Enter" && event.preventDefault());
    if (divisions.length) this.#draw();
    else this.#addDivision();
    attempt(() => this.#fetch(null));
  }

  /** @param {Division[]} divisions */
  replace(divisions) {
    this.divisions = divisions;
    this.#draw();
  }

  /** Show, and divide by, the ratings in this game. @param {string} variant */
  async rateFor(variant) {
    this.#game = variant;
    /** @type {Api["Leaderboard"]} */
    const { members } = await get(`/leaderboard?variant=${variant}`);
    if (variant !== this.#game) return;
    this.#ratings = new Map(members.map(({ id, rating }) => [id, rating]));
    // In place, since a division's name may be being typed.
    for (const member of [...this.#found, ...this.divisions.flatMap(({ players }) => players)])
      this.element.querySelector(`[data-player="${member.id}"] small`)?.replaceChildren(this.#facts(member));
  }

  /** @param {Member} member */
  #ratingOf({ id, rating }) {
    return this.#ratings.get(id) ?? rating;
  }

  /** @param {Member} member */
  #facts(member) {
    return dotted(figure(Math.round(this.#ratingOf(member))), member.remark);
  }

  /** @param {number | null} after where the page begins, or null for the first */
  async #fetch(after) {
    const name = this.#search.value;
    /** @type {Api["RosterPage"]} */
    const page = await get(`/moderation/roster?name=${encodeURIComponent(name)}${after ? `&after=${after}` : ""}`);
    if (name !== this.#search.value || (after && after !== this.#next)) return;
    const members = page.members.map((each) => ({ ...each, remark: each.unclaimed ? tr("no login") : "" }));
    this.#found = [...(after ? this.#found : []), ...members];
    this.#next = page.next;
    this.#empty.hidden = page.total > 0;
    this.#drawOthers();
  }

  #unplaced() {
    const placed = new Set(this.divisions.flatMap(({ players }) => players.map(({ id }) => id)));
    return this.#found.filter(({ id }) => !placed.has(id));
  }

  #addDivision() {
    this.divisions.push({ name: tr("Division {number}", { number: this.divisions.length + 1 }), players: [] });
    this.#draw();
  }

  /** Move members to a division. @param {Member[]} members @param {number} index of the division, or `LEFT_OUT` */
  #place(members, index) {
    for (const division of this.divisions)
      division.players = division.players.filter(({ id }) => !members.some((member) => member.id === id));
    this.divisions[index]?.players.push(...members);
    this.#draw();
  }

  /** Share out those who play, the highest ratings to the top. The upper divisions take any who are left over. */
  #divideByRating() {
    const players = this.divisions.flatMap((division) => division.players);
    players.sort((a, b) => this.#ratingOf(b) - this.#ratingOf(a));
    for (const [index, division] of this.divisions.entries())
      division.players = players.splice(0, Math.ceil(players.length / (this.divisions.length - index)));
    this.#draw();
  }

  /** @param {Member} member @param {HTMLElement} control */
  #row(member, control) {
    const facts = h("small", {}, this.#facts(member));
    return h("li", { "data-player": member.id }, h("div", {}, named(member.name), facts), control);
  }

  /** @param {Member} member @param {number} index of their division */
  #mover(member, index) {
    const options = this.divisions.map(({ name }, value) => h("option", { value, selected: value === index }, name));
    const label = tr("Division of {name}", { name: member.name });
    const select = h("select", { "aria-label": label }, options, h("option", { value: LEFT_OUT }, tr("Not playing")));
    select.addEventListener("change", () => {
      this.#place([member], Number(select.value));
      this.#focus(member);
    });
    return select;
  }

  /** @param {Member} [member] */
  #focus(member) {
    const control = this.element.querySelector(`[data-player="${member?.id}"] > :last-child`);
    if (control instanceof HTMLElement) control.focus({ preventScroll: true });
  }

  /** @param {Division} division @param {number} index */
  #section(division, index) {
    const name = h("input", { value: division.name, "aria-label": tr("The division's name"), dir: "auto" });
    name.addEventListener("input", () => {
      division.name = name.value;
      for (const option of this.#lists.querySelectorAll(`option[value="${index}"]`)) option.textContent = name.value;
    });
    const remove = () => this.replace(this.divisions.filter((each) => each !== division));
    const size =
      division.players.length || this.divisions.length < 2
        ? h("small", {}, trn("{count} player", "{count} players", division.players.length))
        : button(tr("Remove"), remove, { class: "quiet" });
    const rows = division.players.map((member) => this.#row(member, this.#mover(member, index)));
    return h("section", {}, h("div", { class: "joined" }, name, size), h("ul", { class: "picker-list" }, rows));
  }

  /** Add a member to the last division, and keep the list still under the finger. @param {Member} member */
  #add(member) {
    const [top, unplaced] = [this.#others.getBoundingClientRect().top, this.#unplaced()];
    this.#place([member], this.divisions.length - 1);
    this.element.closest("dialog")?.scrollBy(0, this.#others.getBoundingClientRect().top - top);
    this.#focus(unplaced[unplaced.indexOf(member) + 1]);
  }

  #drawOthers() {
    const unplaced = this.#unplaced();
    /** @param {Member} member */
    const adder = (member) =>
      button(tr("Add"), () => this.#add(member), { "aria-label": tr("Add {name}", { name: member.name }) });
    fill(
      this.#others,
      unplaced.map((member) => this.#row(member, adder(member))),
    );
    this.#addAll.disabled = !unplaced.length;
    this.#more.hidden = !this.#next;
  }

  #draw() {
    fill(
      this.#lists,
      this.divisions.map((division, index) => this.#section(division, index)),
    );
    this.#another.hidden = this.divisions.length >= MOST_DIVISIONS;
    this.#drawOthers();
  }
}
