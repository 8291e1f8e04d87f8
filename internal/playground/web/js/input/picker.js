/** @import {Component} from "../types.js" */
import { button, el, styled } from "../dom.js";
import { drawEmoji, withEmoji } from "../draw/emoji.js";
import { openDialog } from "./dialog.js";

const gapPixels = 4;

/** @type {Record<string, number>} */
const steps = { ArrowUp: -1, ArrowDown: 1, Home: -Infinity, End: Infinity };

/**
 * Opens a select's list. It is apart from the message, so an edit meanwhile does not close it.
 * @param {Component} select
 * @param {HTMLElement} anchor
 * @returns {Promise<string[] | undefined>} The values, unless the list was closed without a choice.
 */
export function pick({ options = [], placeholder = "Options", min_values: least = 1, max_values: most = 1 }, anchor) {
  /** @type {PromiseWithResolvers<string[] | undefined>} */
  const { promise, resolve } = Promise.withResolvers();
  const several = most > 1 || least === 0;
  const chosen = new Set(options.filter((option) => option.default).map((option) => option.value));

  /** @param {string[]} values */
  const finish = (values) => {
    resolve(values);
    dialog.close();
  };
  /** @param {string} value */
  const choose = (value) => {
    if (!several) return finish([value]);
    if (!chosen.delete(value) && chosen.size < most) chosen.add(value);
    mark();
  };
  const items = options.map(({ label, value, description, emoji: picture }) =>
    button(
      { role: "option", tabindex: "-1", "data-value": value },
      () => choose(value),
      picture && drawEmoji(picture),
      el("div", {}, withEmoji(label), description && el("small", {}, description)),
    ),
  );
  const done = button({ class: "button primary" }, () => finish([...chosen]), "Done");
  const mark = () => {
    items.forEach((item, i) => (item.ariaSelected = String(chosen.has(options[i].value))));
    done.disabled = chosen.size < least;
  };
  /** @param {number} index */
  const goTo = (index) => {
    const target = items[Math.max(0, Math.min(index, items.length - 1))];
    for (const item of items) item.tabIndex = item === target ? 0 : -1;
    target.focus();
  };

  const lang = anchor.closest("[lang]")?.getAttribute("lang") ?? undefined;
  const list = el("div", { role: "listbox", lang, "aria-label": placeholder, "aria-multiselectable": String(several) }, ...items);
  list.addEventListener("keydown", (event) => {
    if (!(event.key in steps)) return;
    event.preventDefault();
    goTo(items.findIndex((item) => item === event.target) + steps[event.key]);
  });
  const dialog = el("dialog", { class: "picker", "aria-label": placeholder }, list, several && el("footer", {}, done));
  dialog.addEventListener("close", () => resolve(undefined));
  mark();
  openDialog(styled(dialog, beside(anchor)));
  goTo(options.findIndex((option) => option.default));
  return promise;
}

/**
 * Places the list on whichever side of its select has more room.
 * @param {HTMLElement} anchor
 * @returns {Record<string, string>}
 */
function beside(anchor) {
  const { top, bottom, left, width } = anchor.getBoundingClientRect();
  const below = innerHeight - bottom;
  const across = { left: `${left}px`, width: `${width}px`, room: `${Math.max(top, below) - 3 * gapPixels}px` };
  return below > top ? { ...across, top: `${bottom + gapPixels}px` } : { ...across, bottom: `${innerHeight - top + gapPixels}px` };
}
