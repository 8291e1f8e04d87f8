/** @import {Person} from "./types.js" */

/** @typedef {Node | string | false | null | undefined} Child */

/**
 * Builds an element. Strings become text, never markup; attributes and children that are not set are left out.
 * @template {keyof HTMLElementTagNameMap} Tag
 * @param {Tag} tag
 * @param {Record<string, string | number | boolean | undefined>} attributes
 * @param {Child[]} children
 * @returns {HTMLElementTagNameMap[Tag]}
 */
export function el(tag, attributes = {}, ...children) {
  const element = document.createElement(tag);
  for (const [name, value] of Object.entries(attributes)) {
    if (value !== undefined && value !== false) element.setAttribute(name, value === true ? "" : String(value));
  }
  fill(element, ...children);
  return element;
}

/**
 * @param {Element} element
 * @param {Child[]} children
 */
export function fill(element, ...children) {
  element.replaceChildren(...children.flatMap((child) => child || []));
}

/**
 * @param {Record<string, string | undefined>} attributes
 * @param {() => void} onClick
 * @param {Child[]} children
 */
export function button(attributes, onClick, ...children) {
  const element = el("button", { type: "button", ...attributes }, ...children);
  element.addEventListener("click", onClick);
  return element;
}

/**
 * Finds a part of index.html.
 * @param {string} id
 */
export function part(id) {
  const element = document.getElementById(id);
  if (!element) throw new Error(`the page has no #${id}`);
  return element;
}

/**
 * Sets CSS variables, which the content security policy allows where it refuses a style attribute.
 * @template {HTMLElement} T
 * @param {T} element
 * @param {Record<string, string | number>} variables
 */
export function styled(element, variables) {
  for (const [name, value] of Object.entries(variables)) element.style.setProperty(`--${name}`, String(value));
  return element;
}

/** @param {string | undefined} address */
export function linkTo(address) {
  return /^https?:\/\//i.test(address ?? "") ? { href: address, target: "_blank", rel: "noopener noreferrer" } : {};
}

/** @param {string} name */
export function avatar(name, kind = "") {
  const letters = [...name];
  const hue = letters.reduce((sum, letter) => (sum * 37 + letter.charCodeAt(0)) % 360, 0);
  return styled(el("span", { class: `avatar ${kind}`, "aria-hidden": "true" }, letters[0]), { hue });
}

export function appAvatar() {
  return el("img", { class: "avatar", src: "icon.svg", alt: "" });
}

/** @param {Person} person */
export function nameOf(person) {
  return el("bdi", { class: "clipped" }, person.name);
}

/** @param {string} name That of @everyone has its sign already. */
export function roleName(name) {
  return name.replace(/^@?/, "@");
}
