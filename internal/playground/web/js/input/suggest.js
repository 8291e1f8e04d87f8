// What to offer for the end of a typed line.

/**
 * @import {Chat, Choice, Command, Option, Request} from "../types.js"
 * @import {Entry, Line} from "./line.js"
 */
import { argsOf, choicesOf, fold, matching, optionTypes, rangeOf, readLine, unused, valueOf } from "./line.js";

/**
 * @typedef {object} Suggestion
 * @property {string} title
 * @property {string} [detail]
 * @property {boolean} [person]
 * @property {string} line The whole line once it is taken.
 *
 * @typedef {object} Offer
 * @property {string} title
 * @property {string} about
 * @property {Suggestion[]} suggestions
 * @property {boolean} [unfinished] Enter takes the first suggestion instead of sending.
 * @property {{request: Request, suggest: (choice: Choice) => Suggestion}} [ask] How to get suggestions from the bot.
 */

/**
 * @param {string} text
 * @param {Chat} chat
 * @returns {Offer}
 */
export function offerFor(text, chat) {
  const line = readLine(text, chat.commands);
  if (!line || (line.loose === "" && line.entries.length === 0)) return commands(text, chat, line?.command);
  const last = line.entries.at(-1);
  if (!last) return afterCommand(text, line, chat);

  // A value of a closed kind ends at a space, and another option's name may follow.
  const [, value, begun] = /^(.*\S)\s+(\S*)$/.exec(last.text) ?? [];
  const closed = last.option.type !== optionTypes.text || last.option.choices.length > 0;
  const next = options(text, line, begun ?? "");
  const ended = value !== undefined && (closed ? "value" in valueOf({ ...last, text: value }, chat.world) : !last.option.autocomplete && begun === "");
  return ended && (begun === "" || next.suggestions.length > 0) ? next : values(text, line, last, chat);
}

/**
 * Starts a command's line, up to its first required option.
 * @param {Command} command
 */
export function opening(command) {
  const required = command.options.find((option) => option.required);
  return `/${command.shown} ${required ? `${required.shown}:` : ""}`;
}

/**
 * @param {string} text
 * @param {Chat} chat
 * @param {Command} [exact]
 * @returns {Offer}
 */
function commands(text, chat, exact) {
  const typed = fold(text).replace(/^\//, "");
  /** @param {Command} command */
  const rank = (command) => (command === exact ? 0 : command.shown.startsWith(typed) ? 1 : 2);
  const suggestions = chat.commands
    .filter(({ shown, name }) => shown.includes(typed) || name.includes(typed))
    .sort((a, b) => rank(a) - rank(b))
    .map((command) => ({ title: `/${command.shown}`, detail: command.description, line: opening(command) }));
  return { title: chat.world.app.name, about: suggestions.length > 0 ? "Commands" : "No command matches", suggestions, unfinished: !exact };
}

/**
 * What follows a command is the start of an option's name, or else the first option's value.
 * @param {string} text
 * @param {Line} line
 * @param {Chat} chat
 */
function afterCommand(text, line, chat) {
  const begun = line.loose.trimStart();
  const offer = options(text, line, begun);
  const [option] = line.command.options;
  if (!option || begun === "") return offer;
  const asValue = values(text, line, { option, text: begun, start: text.length - begun.length }, chat);
  const couldBeValue = option.required || asValue.suggestions.length > 0;
  return offer.suggestions.length > 0 && !couldBeValue ? offer : asValue;
}

/**
 * @param {string} text
 * @param {Line} line
 * @param {string} begun
 * @returns {Offer}
 */
function options(text, line, begun) {
  const suggestions = unused(line)
    .filter(({ shown, name }) => shown.startsWith(fold(begun)) || name.startsWith(fold(begun)))
    .map((option) => ({
      title: `${option.shown}:`,
      detail: describe(option),
      line: `${text.slice(0, text.length - begun.length)}${option.shown}:`,
    }));
  return { title: `/${line.command.shown}`, about: line.command.description, suggestions, unfinished: begun !== "" };
}

/**
 * @param {string} text
 * @param {Line} line
 * @param {Entry} entry
 * @param {Chat} chat
 * @returns {Offer}
 */
function values(text, line, { option, text: typed, start }, { world }) {
  const offer = { title: option.shown, about: describe(option), suggestions: [] };
  /** @param {string} value */
  const withValue = (value) => `${text.slice(0, start)}${value} `;
  if (option.autocomplete) {
    const args = { ...argsOf(line, world).args, [option.name]: typed.trimStart() };
    /** @type {Request} */
    const request = { kind: "suggest", command: line.command.name, focused: option.name, args };
    return { ...offer, ask: { request, suggest: (choice) => ({ title: choice.shown, line: withValue(choice.value) }) } };
  }
  if (choicesOf(option, world).length === 0) return offer;
  const { exact, choices } = matching(option, typed, world);
  const person = option.type === optionTypes.user;
  const suggestions = choices.map((choice) => ({ title: choice.shown, detail: choice.detail, person, line: withValue(choice.typed) }));
  return { ...offer, suggestions, unfinished: !exact };
}

/** @param {Option} option */
function describe(option) {
  return [option.description, rangeOf(option), option.required && "required"].filter(Boolean).join(" · ");
}
