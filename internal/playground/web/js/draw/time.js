import { el } from "../dom.js";

const discordEpoch = 1420070400000;
const refreshMilliseconds = 1000;
const clockFace = new Intl.DateTimeFormat("en-GB", { weekday: "short", day: "numeric", month: "short", hour: "2-digit", minute: "2-digit" });

/** @type {Record<string, Intl.DateTimeFormatOptions>} */
const styles = {
  t: { timeStyle: "short" },
  T: { timeStyle: "medium" },
  d: { day: "2-digit", month: "2-digit", year: "numeric" },
  D: { dateStyle: "long" },
  f: { dateStyle: "long", timeStyle: "short" },
  F: { dateStyle: "full", timeStyle: "short" },
  s: { dateStyle: "short", timeStyle: "short" },
  S: { dateStyle: "short", timeStyle: "medium" },
};

/** @type {[Intl.RelativeTimeFormatUnit, number][]} */
const units = [["year", 31536000], ["month", 2592000], ["day", 86400], ["hour", 3600], ["minute", 60]];

/** How far the stand-in's clock is ahead of the browser's, in milliseconds. */
let lead = 0;

const now = () => new Date(Date.now() + lead);

/** @param {string} time The stand-in's. */
export function setClock(time) {
  lead = Date.parse(time) - Date.now();
  refresh();
}

/**
 * @param {Date} date
 * @param {string} locale
 */
function relative(date, locale) {
  const seconds = (date.getTime() - now().getTime()) / 1000;
  const [unit, size] = units.find(([, length]) => Math.abs(seconds) >= length) ?? ["second", 1];
  return new Intl.RelativeTimeFormat(locale).format(Math.round(seconds / size), unit);
}

/** @type {Record<string, (date: Date, locale: string) => string>} The styles whose text changes as time passes. */
const moving = {
  R: relative,
  sent: (date, locale) => date.toLocaleString(locale, date.toDateString() === now().toDateString() ? styles.t : styles.s),
};

/**
 * @param {Date} date
 * @param {string} style One of Discord's letters, or "sent" for the time of a message.
 * @param {string} locale
 */
export function timestamp(date, style, locale) {
  const attributes = { datetime: date.toISOString(), lang: locale, title: date.toLocaleString(locale, styles.F), "data-style": style };
  return el("time", attributes, moving[style]?.(date, locale) ?? date.toLocaleString(locale, styles[style]));
}

/** @param {string} snowflake */
export function createdAt(snowflake) {
  return new Date(Number(BigInt(snowflake) >> 22n) + discordEpoch);
}

function refresh() {
  /** @type {(element: Element, text: string | undefined) => void} */
  const write = (element, text) => {
    if (text && element.textContent !== text) element.textContent = text;
  };
  for (const time of document.querySelectorAll("time")) write(time, moving[time.dataset.style ?? ""]?.(new Date(time.dateTime), time.lang));
  for (const clock of document.querySelectorAll(".clock")) write(clock, clockFace.format(now()));
}

setInterval(refresh, refreshMilliseconds);
