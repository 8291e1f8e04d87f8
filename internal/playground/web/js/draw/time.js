import { el } from "../dom.js";

const discordEpoch = 1420070400000;
const refreshMilliseconds = 1000;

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

/**
 * @param {Date} date
 * @param {string} locale
 */
function relative(date, locale) {
  const seconds = (date.getTime() - Date.now()) / 1000;
  const [unit, size] = units.find(([, length]) => Math.abs(seconds) >= length) ?? ["second", 1];
  return new Intl.RelativeTimeFormat(locale).format(Math.round(seconds / size), unit);
}

/**
 * @param {Date} date
 * @param {string} style One of Discord's letters.
 * @param {string} locale
 */
export function timestamp(date, style, locale) {
  const attributes = { datetime: date.toISOString(), lang: locale, title: date.toLocaleString(locale, styles.F), "data-style": style };
  return el("time", attributes, style === "R" ? relative(date, locale) : date.toLocaleString(locale, styles[style]));
}

/** @param {string} snowflake */
export function createdAt(snowflake) {
  return new Date(Number(BigInt(snowflake) >> 22n) + discordEpoch);
}

setInterval(() => {
  for (const time of document.querySelectorAll("time")) {
    if (time.dataset.style !== "R") continue;
    const text = relative(new Date(time.dateTime), time.lang);
    if (time.textContent !== text) time.textContent = text;
  }
}, refreshMilliseconds);
