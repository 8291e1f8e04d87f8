// Discord's markdown across lines: headings, subtext, quotes and lists.

/** @import {Chat} from "../types.js" */
import { el } from "../dom.js";
import { inline } from "./inline.js";

const headings = /** @type {const} */ (["h3", "h4", "h5"]);
const listItem = /^( *)(?:[-*]|(\d{1,9})\.) +(\S.*)$/;

/** @type {[RegExp, (match: RegExpExecArray, chat: Chat, quoted: boolean) => Node | undefined][]} */
const blocks = [
  [/>>> ([^]*)/y, (match, chat, quoted) => (quoted ? undefined : quote(match[1], chat))],
  [/(?:> .*\n?)+/y, (match, chat, quoted) => (quoted ? undefined : quote(match[0].replace(/^> /gm, ""), chat))],
  [/(#{1,3}) +(\S.*)\n*/y, (match, chat) => el(headings[match[1].length - 1], {}, inline(match[2], chat))],
  [/-# +(\S.*)\n?/y, (match, chat) => el("small", {}, inline(match[1], chat))],
  [/(?: *(?:[-*]|\d{1,9}\.) +\S.*\n?)+/y, (match, chat) => list(match[0].trimEnd().split("\n"), chat)],
];

/** One line of running text. A code block counts as part of the line on which it starts. */
const line = /(?:\\.|```[^]+?```|[^\n])*\n?/y;

/**
 * @param {string} text
 * @param {Chat} chat
 * @param {string} [kind] More classes.
 */
export function markdown(text, chat, kind = "") {
  return el("div", { class: `markdown ${kind}` }, flow(text.trim(), chat, false));
}

/**
 * @param {string} text
 * @param {Chat} chat
 * @param {boolean} quoted Quotes do not nest.
 */
function flow(text, chat, quoted) {
  const nodes = new DocumentFragment();
  let runFrom = 0;
  for (let at = 0; at < text.length; ) {
    const block = blockAt(text, at, chat, quoted);
    if (block) {
      nodes.append(inline(text.slice(runFrom, at), chat), block.node);
      runFrom = at += block.length;
    } else {
      line.lastIndex = at;
      at += line.exec(text)?.[0].length || 1;
    }
  }
  nodes.append(inline(text.slice(runFrom), chat));
  return nodes;
}

/**
 * @param {string} text
 * @param {number} at
 * @param {Chat} chat
 * @param {boolean} quoted
 */
function blockAt(text, at, chat, quoted) {
  for (const [pattern, draw] of blocks) {
    pattern.lastIndex = at;
    const match = pattern.exec(text);
    const node = match && draw(match, chat, quoted);
    if (node) return { node, length: match[0].length };
  }
  return undefined;
}

/**
 * @param {string} text
 * @param {Chat} chat
 * @returns {Node}
 */
function quote(text, chat) {
  return el("blockquote", {}, flow(text, chat, true));
}

/**
 * @param {string[]} lines
 * @param {Chat} chat
 * @returns {Node}
 */
function list(lines, chat) {
  const [, indent = "", start] = listItem.exec(lines[0]) ?? [];
  const element = start ? el("ol", { start }) : el("ul");
  for (let i = 0; i < lines.length; ) {
    const item = el("li", {}, inline(listItem.exec(lines[i])?.[3] ?? lines[i], chat));
    const firstChild = ++i;
    while (lines[i]?.startsWith(`${indent} `)) i++;
    if (i > firstChild) item.append(list(lines.slice(firstChild, i), chat));
    element.append(item);
  }
  return element;
}
