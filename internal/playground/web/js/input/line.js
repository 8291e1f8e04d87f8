// Reads a typed line such as "/minesweeper level:expert". Names may be the bot's own or the locale's.

/** @import {Choice, Command, Label, Option, World} from "../types.js" */
import { roleName } from "../dom.js";

/**
 * @typedef {object} Entry An option as it was typed.
 * @property {Option} option
 * @property {string} text Its value, with any spaces that follow.
 * @property {number} start Where the text starts in the line.
 *
 * @typedef {object} Line
 * @property {Command} command
 * @property {Entry[]} entries
 * @property {string} loose What comes between the command and its first named option.
 */

export const optionTypes = { text: 3, integer: 4, boolean: 5, user: 6, channel: 7, role: 8, number: 10 };

/** @param {string} text */
export const fold = (text) => text.normalize("NFC").toLowerCase().trim().replace(/\s+/g, " ");

/** @type {(label: Label, text: string) => boolean} */
const isCalled = (label, text) => [label.shown, label.name].includes(fold(text));

/**
 * @template {Label} T
 * @param {T[]} labels
 * @param {string} text
 */
function named(labels, text) {
  return labels.find((label) => label.shown === fold(text)) ?? labels.find((label) => isCalled(label, text));
}

/**
 * @param {string} text
 * @param {Command[]} commands
 * @returns {Line | undefined} Nothing until the text names a command.
 */
export function readLine(text, commands) {
  const deepest = 3;
  for (const word of [...text.matchAll(/\S+/g)].slice(0, deepest)) {
    const end = word.index + word[0].length;
    const command = named(commands, text.slice(0, end).replace(/^\s*\//, ""));
    if (command) return readOptions(command, text, end);
  }
  return undefined;
}

/**
 * Only an option's name starts an option, so a value may hold spaces and colons.
 * @param {Command} command
 * @param {string} text
 * @param {number} from
 * @returns {Line}
 */
function readOptions(command, text, from) {
  const starts = [...text.matchAll(/(?<=\s)([^\s:：]+)[:：]/g)].flatMap((match) => {
    const option = match.index >= from && named(command.options, match[1]);
    return option ? { option, at: match.index, start: match.index + match[0].length } : [];
  });
  const entries = starts.map(({ option, start }, i) => ({ option, start, text: text.slice(start, starts[i + 1]?.at) }));
  return { command, entries, loose: text.slice(from, starts[0]?.at) };
}

/** @param {Line} line */
export function unused({ command, entries }) {
  return command.options.filter((option) => !entries.some((entry) => entry.option === option));
}

/**
 * Gives text without a name to the first free option, as in "/dig C4".
 * @param {Line} line
 * @returns {Entry[]}
 */
export function allEntries(line) {
  const [option] = unused(line);
  return option && line.loose.trim() ? [{ option, text: line.loose, start: 0 }, ...line.entries] : line.entries;
}

/**
 * The values that an option is limited to, if it is.
 * @param {Option} option
 * @param {World} world
 * @returns {(Choice & {typed: string, detail?: string})[]}
 */
export function choicesOf(option, world) {
  switch (option.type) {
    case optionTypes.boolean:
      return ["True", "False"].map((shown) => ({ shown, value: shown.toLowerCase(), typed: shown }));
    case optionTypes.user:
      return [...world.people, world.app].map(({ id, name, username, bot }) => ({
        shown: name, value: id, typed: `@${username}`, detail: bot ? `${username} · app` : username,
      }));
    case optionTypes.channel:
      return (world.guild?.channels ?? [])
        .filter(({ type }) => option.channelTypes?.includes(type) ?? true)
        .map(({ id, name }) => ({ shown: `#${name}`, value: id, typed: `#${name}` }));
    case optionTypes.role:
      return (world.guild?.roles ?? []).map(({ id, name }) => ({ shown: roleName(name), value: id, typed: roleName(name) }));
    default:
      return option.choices.map((choice) => ({ ...choice, typed: choice.shown }));
  }
}

/**
 * The choices that some text could mean: the one that it spells out, or else all that contain it.
 * @param {Option} option
 * @param {string} text
 * @param {World} world
 */
export function matching(option, text, world) {
  const choices = choicesOf(option, world);
  const exact = choices.find(({ shown, value, typed }) => [shown, value, typed].map(fold).includes(fold(text)));
  const partial = choices.filter(({ shown, typed }) => [shown, typed].some((name) => fold(name).includes(fold(text))));
  return { exact, choices: exact ? [exact] : partial };
}

/** @param {Option} option */
export function rangeOf({ min, max }) {
  if (min !== undefined && max !== undefined) return `${min} to ${max}`;
  if (min !== undefined) return `at least ${min}`;
  return max === undefined ? "" : `at most ${max}`;
}

/**
 * @param {Entry} entry
 * @param {World} world
 * @returns {{value: string} | {problem: string}}
 */
export function valueOf({ option, text }, world) {
  const value = text.trim();
  if (choicesOf(option, world).length > 0 || option.type === optionTypes.channel || option.type === optionTypes.role) {
    const { choices } = matching(option, value, world);
    return choices.length === 1 ? { value: choices[0].value } : { problem: `“${value}” is not one of the choices for ${option.shown}.` };
  }
  if (option.type === optionTypes.text) return { value };
  const whole = option.type === optionTypes.integer;
  const number = Number(value);
  const fits = (whole ? Number.isSafeInteger(number) : Number.isFinite(number)) && number >= (option.min ?? -Infinity) && number <= (option.max ?? Infinity);
  const wanted = [whole ? "a whole number" : "a number", rangeOf(option)].filter(Boolean).join(", ");
  return fits ? { value: String(number) } : { problem: `${option.shown} takes ${wanted}.` };
}

/**
 * @param {Line} line
 * @param {World} world
 * @returns {{args: Record<string, string>, problem?: string, missing?: Option}} The options that are in order, and what is wrong with the rest.
 */
export function argsOf(line, world) {
  /** @type {Record<string, string>} */
  const args = {};
  const problems = line.loose.trim() && unused(line).length === 0 ? [`/${line.command.shown} has no option for “${line.loose.trim()}”.`] : [];
  for (const entry of allEntries(line).filter(({ text }) => text.trim())) {
    const read = valueOf(entry, world);
    if ("problem" in read) problems.push(read.problem);
    else if (Object.hasOwn(args, entry.option.name)) problems.push(`${entry.option.shown} is given twice.`);
    else args[entry.option.name] = read.value;
  }
  const missing = line.command.options.find((option) => option.required && !Object.hasOwn(args, option.name));
  return { args, missing, problem: problems[0] };
}
