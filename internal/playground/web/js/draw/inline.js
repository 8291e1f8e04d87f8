// Discord's markdown within a line: spans, code, links, mentions and timestamps.

/** @import {Chat} from "../types.js" */
import { button, el, linkTo, roleName } from "../dom.js";
import { drawEmoji, withEmoji } from "./emoji.js";
import { timestamp } from "./time.js";

/** @typedef {[RegExp, (match: RegExpExecArray, chat: Chat) => Node | string]} Rule */

/** @type {(pattern: RegExp, tag: "strong" | "em" | "u" | "s") => Rule} */
const span = (pattern, tag) => [pattern, (match, chat) => el(tag, {}, inline(match[1], chat))];

/** @param {string} text */
const mention = (text) => el("bdi", { class: "mention" }, text);

/** @type {Rule[]} The first that matches wins. */
const rules = [
  [/\\([^\p{L}\p{N}\s])/uy, (match) => match[1]],
  [/```(?:[\w+#.-]+\n)?\n*([^]+?)\n*```\n?/y, (match) => el("code", { class: "block" }, match[1])],
  [/(``?)([^]*?[^`])\1(?!`)/y, (match) => el("code", {}, match[2].replace(/^ (?= *`)|(?<=` *) $/g, ""))],
  span(/\*\*((?:\\[^]|[^\\])+?)\*\*(?!\*)/y, "strong"),
  span(/__((?:\\[^]|[^\\])+?)__(?!_)/y, "u"),
  span(/\*(?=\S)((?:\*\*|\\[^]|[^*\\])+?)(?<!\s)\*(?!\*)/y, "em"),
  span(/(?<!\w)_((?:__|\\[^]|[^\\_])+?)_(?!\w)/y, "em"),
  span(/~~((?:\\[^]|[^\\])+?)~~/y, "s"),
  [/\|\|((?:\\[^]|[^\\])+?)\|\|/y, (match, chat) => spoiler(inline(match[1], chat))],
  [/\[((?:\\.|[^\]\\\n])+)\]\(<?(https?:\/\/[^\s)>]+)>?\)/y, (match, chat) => el("a", linkTo(match[2]), inline(match[1], chat))],
  [/<(https?:\/\/[^\s>]+)>/y, (match) => el("a", linkTo(match[1]), match[1])],
  [/https?:\/\/[^\s<]*[^\s<.,:;"')\]]/y, (match) => el("a", linkTo(match[0]), match[0])],
  [/<t:(-?\d{1,12})(?::([tTdDfFsSR]))?>/y, (match, chat) => timestamp(new Date(Number(match[1]) * 1000), match[2] ?? "f", chat.settings.locale)],
  [/<@!?(\d+)>/y, (match, { world }) => mention(`@${[world.app, ...world.people].find(({ id }) => id === match[1])?.name ?? "unknown-user"}`)],
  [/<a?:(\w+):(\d+)>/y, (match) => drawEmoji({ name: match[1], id: match[2] })],
  [/<@&(\d+)>/y, (match, { world }) => mention(roleName(world.guild?.roles.find(({ id }) => id === match[1])?.name ?? "unknown-role"))],
  [/<#(\d+)>/y, (match, { world }) => mention(`#${world.guild?.channels.find(({ id }) => id === match[1])?.name ?? "unknown"}`)],
  [/@(?:everyone|here)/y, (match) => mention(match[0])],
  [/<\/([^:<>\n]+):\d+>/y, (match, chat) => commandLink(match[1], chat)],
];

const startsRule = /[\\`*_~|[<h@]/;

/**
 * @param {string} text
 * @param {Chat} chat
 * @returns {DocumentFragment}
 */
export function inline(text, chat) {
  const nodes = new DocumentFragment();
  let plainFrom = 0;
  for (let at = 0; at < text.length; ) {
    const found = startsRule.test(text[at]) && ruleAt(text, at);
    if (!found) {
      at++;
      continue;
    }
    nodes.append(withEmoji(text.slice(plainFrom, at)), found.draw(found.match, chat));
    plainFrom = at += found.match[0].length;
  }
  nodes.append(withEmoji(text.slice(plainFrom)));
  return nodes;
}

/**
 * @param {string} text
 * @param {number} at
 */
function ruleAt(text, at) {
  for (const [pattern, draw] of rules) {
    pattern.lastIndex = at;
    const match = pattern.exec(text);
    if (match) return { match, draw };
  }
  return undefined;
}

/** @param {Node} secret */
function spoiler(secret) {
  const cover = { role: "button", tabindex: 0, "aria-label": "Spoiler" };
  const element = el("span", { class: "spoiler", ...cover }, el("span", {}, secret));
  const reveal = () => Object.keys(cover).forEach((name) => element.removeAttribute(name));
  element.addEventListener("click", reveal);
  element.addEventListener("keydown", (event) => ["Enter", " "].includes(event.key) && reveal());
  return element;
}

/**
 * Draws a command in the viewer's language. A click starts it in the box.
 * @param {string} name
 * @param {Chat} chat
 */
export function commandLink(name, chat) {
  const shown = chat.commands.find((command) => command.name === name)?.shown ?? name;
  return button({ class: "mention" }, () => chat.compose(shown), `/${shown}`);
}
