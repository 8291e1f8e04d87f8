/** @import {Emoji} from "../types.js" */
import { el, styled } from "../dom.js";

const picture = /^(?:\p{Emoji_Presentation}|\p{Extended_Pictographic})/u;
const plainSigns = /^[©®™]$/;
const keycap = /^([\d#*])\uFE0F?\u20E3$/u;
const letter = /^\p{Regional_Indicator}$/u;
const letterA = 0x1f1e6;
const jumboLimit = 30;
const segmenter = new Intl.Segmenter();

// Discord draws these flat, and its black all but vanishes on a dark theme. System fonts
// lighten or outline it, which would hide that from the bot's author.
const tones = ["#32373d", "#e5e7e9", "#dc3246", "#f39014", "#fccb5a", "#76b15b", "#56abec", "#a98fd6", "#bf6a50"];
const shapes = { square: "⬛⬜🟥🟧🟨🟩🟦🟪🟫", circle: "⚫⚪🔴🟠🟡🟢🔵🟣🟤", dot: "▪▫", bar: "➖" };
const flat = new Map(Object.entries(shapes).flatMap(([shape, signs]) => [...signs].map((sign, i) => [sign, { shape, tone: tones[i] }])));

/** @param {string} text */
const clusters = (text) => Array.from(segmenter.segment(text), ({ segment }) => segment);

/** @param {string} cluster */
function isEmoji(cluster) {
  // Extended_Pictographic also holds plain symbols, such as a star.
  return keycap.test(cluster) || (picture.test(cluster) && /^\p{Emoji}/u.test(cluster) && !plainSigns.test(cluster));
}

/**
 * Keycaps and single letters are drawn by the style sheet. Discord shows both as blue tiles,
 * where system fonts disagree and some have no letters at all.
 * @param {string} cluster
 */
function keyOf(cluster) {
  if (letter.test(cluster)) return String.fromCharCode(65 + (cluster.codePointAt(0) ?? letterA) - letterA);
  return cluster === "🔟" ? "10" : keycap.exec(cluster)?.[1];
}

/** @param {string} cluster */
function emoji(cluster) {
  const look = flat.get(cluster.replace("\uFE0F", ""));
  const element = el("span", { class: "emoji", "data-key": keyOf(cluster), "data-shape": look?.shape }, cluster);
  return look ? styled(element, { tone: look.tone }) : element;
}

/**
 * Draws one of the application's own emoji, or a Unicode one if it has no id.
 * @param {Emoji} sign
 */
export function drawEmoji({ id, name }) {
  return id ? el("img", { class: "emoji", src: `/emoji/${id}`, alt: `:${name}:`, decoding: "sync" }) : emoji(name);
}

/**
 * Draws plain text, with each emoji in its cell.
 * @param {string} text
 */
export function withEmoji(text) {
  const nodes = new DocumentFragment();
  nodes.append(...clusters(text).map((cluster) => (isEmoji(cluster) ? emoji(cluster) : cluster)));
  nodes.normalize();
  return nodes;
}

/**
 * Reports whether a message's content is drawn large: a few emoji and nothing else.
 * @param {string} text
 */
export function isJumbo(text) {
  const visible = clusters(text.replace(/<a?:\w+:\d+>/g, "🙂")).filter((cluster) => cluster.trim());
  return visible.length <= jumboLimit && visible.every(isEmoji);
}
