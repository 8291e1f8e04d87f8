/** @import {Attachment, Chat, Embed, Field} from "../types.js" */
import { el, linkTo, styled } from "../dom.js";
import { withEmoji } from "./emoji.js";
import { attachment } from "./files.js";
import { inline } from "./inline.js";
import { markdown } from "./markdown.js";
import { timestamp } from "./time.js";

/** @param {Attachment} file */
const addressOf = (file) => `attachment://${file.name}`;

/**
 * @param {Embed} embed
 * @param {Attachment} file
 */
export function shows(embed, file) {
  return [embed.image?.url, embed.thumbnail?.url].includes(addressOf(file));
}

/**
 * @param {Embed} embed
 * @param {Attachment[]} files
 * @param {Chat} chat
 */
export function drawEmbed(embed, files, chat) {
  /** @param {{url: string}} [image] */
  const picture = (image) => {
    const file = files.find((candidate) => addressOf(candidate) === image?.url);
    // The page uses no network, so a picture from elsewhere is only named.
    return file ? attachment(file) : image && el("a", linkTo(image.url), image.url);
  };
  const title = embed.title && el(embed.url ? "a" : "div", { class: "markdown embed-title", ...linkTo(embed.url) }, inline(embed.title, chat));
  const words = el(
    "div",
    { class: "embed-words" },
    embed.author && el("div", { class: "embed-author" }, withEmoji(embed.author.name)),
    title,
    embed.description && markdown(embed.description, chat, "embed-description"),
    ...fieldRows(embed.fields ?? [], embed.thumbnail ? 2 : 3).map((row) => el("div", { class: "field-row" }, ...row.map((field) => drawField(field, chat)))),
  );
  const top = (words.hasChildNodes() || embed.thumbnail) && el("div", { class: "embed-top" }, words, picture(embed.thumbnail));
  const card = el("div", { class: "embed" }, top, picture(embed.image), footer(embed, chat));
  return embed.color ? styled(card, { edge: `#${embed.color.toString(16).padStart(6, "0")}` }) : card;
}

/**
 * Neighbouring inline fields share a row.
 * @param {Field[]} fields
 * @param {number} across
 */
function fieldRows(fields, across) {
  /** @type {Field[][]} */
  const rows = [];
  for (const field of fields) {
    const last = rows.at(-1);
    if (field.inline && last?.[0].inline && last.length < across) last.push(field);
    else rows.push([field]);
  }
  return rows;
}

/**
 * @param {Field} field
 * @param {Chat} chat
 */
function drawField({ name, value }, chat) {
  return el("div", {}, el("div", { class: "markdown field-name" }, inline(name, chat)), markdown(value, chat));
}

/**
 * @param {Embed} embed
 * @param {Chat} chat
 */
function footer(embed, chat) {
  const text = embed.footer && withEmoji(embed.footer.text);
  const date = new Date(embed.timestamp ?? NaN);
  const time = !Number.isNaN(date.getTime()) && timestamp(date, "s", chat.settings.locale);
  return (text || time) && el("div", { class: "embed-footer" }, text, text && time && " • ", time);
}
