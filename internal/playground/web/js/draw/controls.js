/** @import {Component, Row} from "../types.js" */
import { el, fill, linkTo } from "../dom.js";
import { drawEmoji, withEmoji } from "./emoji.js";

export const selectType = 3;
const linkStyle = 5;
const styleNames = ["", "primary", "secondary", "success", "danger", "secondary"];

/** @type {Record<string, [rows: number, columns: number]>} */
const moves = { ArrowUp: [-1, 0], ArrowDown: [1, 0], ArrowLeft: [0, -1], ArrowRight: [0, 1], Home: [0, -Infinity], End: [0, Infinity] };

/**
 * A message's buttons and selects: one tab stop, with the arrow keys moving inside it.
 * A redraw reuses the element at each position, which keeps the focus and any click under way.
 */
export class Controls {
  element = el("div", { class: "controls", role: "toolbar", "aria-label": "Buttons" });
  /** @type {HTMLElement[][]} */
  #grid = [];
  /** @type {WeakMap<HTMLElement, Component>} */
  #components = new WeakMap();
  #current = { row: 0, column: 0 };

  /** @param {(component: Component, element: HTMLElement) => void} onUse */
  constructor(onUse) {
    this.element.addEventListener("click", (event) => {
      const element = /** @type {HTMLElement} */ (event.target);
      const component = this.#components.get(element);
      if (component && !component.disabled && component.style !== linkStyle) onUse(component, element);
    });
    this.element.addEventListener("focusin", (event) => {
      const element = /** @type {HTMLElement} */ (event.target);
      const row = this.#grid.findIndex((elements) => elements.includes(element));
      if (row >= 0) this.#moveTo(row, this.#grid[row].indexOf(element));
    });
    this.element.addEventListener("keydown", (event) => {
      const move = moves[event.key];
      if (!move || event.altKey || event.ctrlKey || event.metaKey) return;
      event.preventDefault();
      this.#moveTo(this.#current.row + move[0], this.#current.column + move[1])?.focus();
    });
  }

  /** @param {Row[]} rows */
  draw(rows) {
    const hadFocus = this.element.contains(document.activeElement);
    this.#grid = rows.map(({ components }, r) => {
      const row = this.element.children[r] ?? this.element.appendChild(el("div", { class: "row" }));
      const elements = components.map((component, c) => this.#place(row, c, component));
      trim(row, components.length);
      return elements;
    });
    trim(this.element, rows.length);
    const current = this.#moveTo(this.#current.row, this.#current.column);
    if (hadFocus) current?.focus({ preventScroll: true });
  }

  /** Reports whether there was anything to focus. */
  focus() {
    const current = this.#moveTo(this.#current.row, this.#current.column);
    current?.focus();
    return current !== undefined;
  }

  /**
   * Makes the nearest position that exists the tab stop.
   * @param {number} wantedRow
   * @param {number} wantedColumn
   * @returns {HTMLElement | undefined}
   */
  #moveTo(wantedRow, wantedColumn) {
    if (this.#grid.length === 0) return undefined;
    const row = clamp(wantedRow, this.#grid.length);
    const column = clamp(wantedColumn, this.#grid[row].length);
    this.#current = { row, column };
    const current = this.#grid[row][column];
    for (const element of this.#grid.flat()) element.tabIndex = element === current ? 0 : -1;
    return current;
  }

  /**
   * @param {Element} row
   * @param {number} column
   * @param {Component} component
   */
  #place(row, column, component) {
    const fresh = component.type === selectType ? drawSelect(component) : drawButton(component);
    // Not the disabled attribute, which would throw the focus out of the message.
    fresh.ariaDisabled = String(component.disabled ?? false);
    fresh.dataset.id = component.custom_id ?? "";
    const old = /** @type {HTMLElement | undefined} */ (row.children[column]);
    const element = old?.tagName === fresh.tagName ? become(old, fresh) : fresh;
    if (!old) row.append(element);
    else if (old !== element) old.replaceWith(element);
    this.#components.set(element, component);
    return element;
  }
}

/** @type {(index: number, length: number) => number} */
const clamp = (index, length) => Math.max(0, Math.min(index, length - 1));

/**
 * @param {Element} parent
 * @param {number} count
 */
function trim(parent, count) {
  for (const extra of [...parent.children].slice(count)) extra.remove();
}

/**
 * @param {HTMLElement} old
 * @param {HTMLElement} fresh
 */
function become(old, fresh) {
  for (const name of old.getAttributeNames()) if (!fresh.hasAttribute(name)) old.removeAttribute(name);
  for (const { name, value } of fresh.attributes) old.setAttribute(name, value);
  fill(old, ...fresh.childNodes);
  return old;
}

/** @param {Component} component */
function drawButton({ style = 0, label = "", emoji: picture, url, disabled }) {
  const visible = label.replaceAll("\u200b", "");
  const attributes = {
    class: `button ${styleNames[style]}`,
    "aria-label": visible || picture ? undefined : "Blank",
  };
  const face = [picture && drawEmoji(picture), visible && el("span", { class: "clipped" }, withEmoji(visible))];
  return style === linkStyle && !disabled ? el("a", { ...attributes, ...linkTo(url) }, ...face) : el("button", { ...attributes, type: "button" }, ...face);
}

/** @param {Component} component */
function drawSelect({ options = [], placeholder = "Make a selection" }) {
  const chosen = options.filter((option) => option.default);
  const labels = chosen.map((option) => option.label).join(", ");
  return el(
    "button",
    { type: "button", class: labels ? "select" : "select empty", "aria-haspopup": "listbox", "aria-label": labels ? `${placeholder}: ${labels}` : undefined },
    chosen.length === 1 && chosen[0].emoji && drawEmoji(chosen[0].emoji),
    el("span", { class: "clipped" }, withEmoji(labels || placeholder)),
  );
}
