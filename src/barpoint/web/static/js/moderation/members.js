// Finding members, and what can be done about one.

import { boot, get } from "../lib/api.js";
import { fill, formById, h, icon, named } from "../lib/dom.js";
import { SEPARATOR, tr } from "../lib/messages.js";
import { attempt } from "../lib/tell.js";
import { dateOf, dotted, shownName, storedName, tokensText } from "../lib/words.js";
import { openDialog } from "../widgets/ui/dialog.js";
import { field, select, valuesOf, wholeNumber } from "../widgets/ui/forms.js";
import { ask } from "./ask.js";
import { showLink } from "./links.js";
import { pagedList } from "./list.js";
import { actRow, spanText, timeOf } from "./log.js";

/** @param {boolean} guest */
function aboutPasswordLink(guest) {
  if (!boot.club.passwords) return tr("Whoever opens it signs in and gets this account. Be sure who is asking.");
  return guest
    ? tr("Whoever opens it chooses a password, and this guest becomes their account.")
    : tr("Whoever opens it chooses a new password and gets this account. Be sure who is asking.");
}

/** @typedef {Api["MemberRecord"]} Member */

const SILENCES = [10, 60, 1440, 7 * 1440, 30 * 1440, 365 * 1440];
const TYPING_MS = 150;

/** @param {Member} member */
function chips({ guest, unclaimed, moderator, banned, silenced_until }) {
  /** @param {string} text */
  const chip = (text, kind = "") => [" ", h("span", { class: `chip ${kind}` }, text)];
  return [
    guest && chip(tr("Guest")),
    unclaimed && chip(tr("No login")),
    moderator && chip(tr("Moderator"), "good"),
    banned && chip(tr("Banned"), "bad"),
    silenced_until && chip(tr("Silenced"), "bad"),
  ].flatMap((each) => each || []);
}

/** @param {Member} member */
const factsOf = ({ tokens, joined, seen_at }) =>
  dotted(
    tr("Joined {date}", { date: dateOf(joined) }),
    seen_at && tr("last seen {date}", { date: dateOf(seen_at) }),
    tokensText(tokens),
  );

/** @param {Member} member @returns {(import("./ask.js").Act & {picture: string, short: string})[]} */
function actsOn(member) {
  const name = shownName(member.name);
  return [
    member.silenced_until
      ? {
          picture: "message-circle",
          short: tr("Unsilence"),
          title: tr("Let {name} speak again", { name }),
          label: tr("Lift the silence"),
          path: "unsilence",
        }
      : {
          picture: "message-circle-off",
          short: tr("Silence"),
          title: tr("Silence {name}", { name }),
          about: tr("They can play, but cannot chat or change their name."),
          input: select(
            tr("For how long"),
            { name: "minutes" },
            SILENCES.map((minutes) => [minutes, spanText(minutes)]),
            1440,
          ),
          body: ({ minutes }) => ({ minutes: Number(minutes) }),
          label: tr("Silence them"),
          path: "silence",
        },
    {
      picture: "pencil",
      short: tr("Rename"),
      title: tr("Rename {name}", { name }),
      about: member.guest || member.unclaimed ? undefined : tr("They will log in with the new name, so tell them."),
      input: field(tr("New name"), { name: "name", value: member.name, autocomplete: "off" }),
      body: (values) => ({ name: values.name }),
      label: tr("Change name"),
      path: "rename",
    },
    {
      picture: "coins",
      short: tr("Tokens"),
      title: tr("Grant tokens to {name}", { name }),
      about: tr("They come from the club's bank, and cannot be taken back."),
      input: field(tr("Tokens"), { name: "tokens", inputmode: "numeric", autocomplete: "off" }),
      body: ({ tokens }) => ({ tokens: wholeNumber(tokens, "tokens") }),
      label: tr("Grant them"),
      path: "grant",
    },
    {
      picture: "key-round",
      short: tr("Password"),
      title: tr("Password link for {name}", { name }),
      about: aboutPasswordLink(member.guest),
      label: tr("Make the link"),
      path: "link",
      done: showLink,
    },
    member.banned
      ? {
          picture: "undo-2",
          short: tr("Unban"),
          title: tr("Let {name} back in", { name }),
          label: tr("Lift the ban"),
          path: "unban",
        }
      : {
          picture: "ban",
          short: tr("Ban"),
          title: tr("Ban {name}", { name }),
          about: tr("They are shut out at once, and lose their running games on time."),
          label: tr("Ban them"),
          path: "ban",
        },
  ];
}

/** @param {Member} member @param {import("./ask.js").Act} act */
const offer = (member, act) => ask({ ...act, path: `members/${member.id}/${act.path}` });

/** @param {Member} member */
function toolbar(member) {
  if (member.id === boot.me?.id) return h("p", { class: "muted" }, tr("You cannot moderate yourself."));
  if (member.moderator) return h("p", { class: "muted" }, tr("Only the host can act on a moderator."));
  const buttons = actsOn(member).map((act) => {
    const onclick = () => offer(member, act);
    return h("button", { type: "button", onclick }, icon(act.picture), act.short);
  });
  return h("div", { class: "toolbar" }, buttons);
}

/** @param {number} id @returns {Promise<[Member, Api["Acts"]]>} */
const fetchMember = (id) => Promise.all([get(`/moderation/members/${id}`), get(`/moderation/log?player=${id}`)]);

/** @param {number} id @param {string} [actPath] what to offer at once, if it can be done to them */
export async function openMember(id, actPath) {
  const first = await fetchMember(id);
  if (document.querySelector("dialog.member")) return;
  const body = h("div", { class: "stack" });
  const dialog = openDialog(shownName(first[0].name), body);
  dialog.classList.add("member");
  /** @param {[Member, Api["Acts"]]} fetched */
  const draw = ([member, { acts }]) => {
    dialog.ariaLabel = shownName(member.name);
    dialog.querySelector("h2")?.replaceChildren(named(member.name), ...chips(member));
    fill(
      body,
      h("small", {}, factsOf(member), SEPARATOR, h("a", { href: `/players/${id}` }, tr("Profile"))),
      member.silenced_until !== null &&
        h("p", { class: "caution" }, tr("Silenced until {time}.", { time: timeOf(member.silenced_until) })),
      toolbar(member),
      acts.length > 0 &&
        h(
          "ul",
          { class: "listing" },
          acts.map((act) => actRow({ ...act, player: null })),
        ),
    );
  };
  const refresh = () => attempt(async () => draw(await fetchMember(id)));
  draw(first);
  document.addEventListener("acted", refresh);
  dialog.addEventListener("close", () => document.removeEventListener("acted", refresh));
  const act = actsOn(first[0]).find(({ path }) => path === actPath);
  if (act && !first[0].moderator) offer(first[0], act);
}

/** @param {Member} member */
const row = (member) =>
  h(
    "li",
    {},
    h(
      "button",
      { type: "button", class: "quiet", onclick: () => attempt(() => openMember(member.id)) },
      h("span", {}, named(member.name), chips(member), h("small", {}, factsOf({ ...member, seen_at: null }))),
      icon("chevron-right"),
    ),
  );

const search = formById("search");
export const loadMembers = pagedList("members", "members", row, () => ({
  ...valuesOf(search),
  name: storedName(valuesOf(search).name),
}));

let typing = 0;
search.addEventListener("input", () => {
  clearTimeout(typing);
  typing = setTimeout(loadMembers, TYPING_MS);
});
search.addEventListener("submit", (event) => event.preventDefault());
