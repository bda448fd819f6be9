// The field of a tournament's form that puts it in a season. Only moderators see it.

import { boot, get } from "../../lib/api.js";
import { h } from "../../lib/dom.js";
import { tr } from "../../lib/messages.js";
import { attempt } from "../../lib/tell.js";

export class SeasonField {
  #select = h("select", { name: "season" }, h("option", { value: "" }, tr("No season")));
  element = h("label", { class: "field whole", hidden: true }, h("span", {}, tr("Season")), this.#select);

  get value() {
    return this.#select.value || null;
  }

  /** @param {Api["NamedSeason"]} season */
  #add({ id, name }) {
    if (![...this.#select.options].some(({ value }) => value === id))
      this.#select.append(h("option", { value: id }, name));
  }

  /** Offer the seasons that an event can join. @param {string | null} [wanted] is chosen if it is one of them */
  offer(wanted) {
    if (!boot.me?.moderator) return;
    attempt(async () => {
      /** @type {Api["SeasonList"]} */
      const { seasons } = await get("/seasons?closed=false");
      for (const season of seasons.filter(({ league }) => !league)) {
        this.#add(season);
        if (season.id === wanted) this.#select.value = season.id;
      }
      this.element.hidden = this.#select.length < 2;
    });
  }

  /** Show a tournament's own season, and offer the others if it may be in one. @param {Api["TournamentView"]} view */
  show({ season, official }) {
    if (season) this.#add(season);
    this.#select.value = season?.id ?? "";
    if (official) this.offer();
  }
}
