// A tab's settings live in its address, so that two tabs can differ and a reload keeps them.

/** @import {Settings, World} from "./types.js" */
import { appAvatar, avatar, el, fill, nameOf, part, roleName } from "./dom.js";

const form = /** @type {HTMLFormElement} */ (part("settings"));

/** @param {World} world */
const playersOf = (world) => world.people.filter((person) => !person.bot && !person.simulated);

/**
 * @param {World} world
 * @param {{get(name: string): FormDataEntryValue | null}} source
 * @returns {Settings}
 */
function read(world, source) {
  /** @type {(name: string, allowed: string[]) => string} */
  const oneOf = (name, allowed) => allowed.find((value) => value === source.get(name)) ?? allowed[0];
  return {
    player: oneOf("player", playersOf(world).map((person) => person.username)),
    place: oneOf("place", world.places.map((place) => place.key)),
    locale: oneOf("locale", world.locales),
    theme: oneOf("theme", matchMedia("(prefers-color-scheme: light)").matches ? ["light", "dark"] : ["dark", "light"]),
    width: oneOf("width", ["full", "phone"]),
    delay: oneOf("delay", ["0", "300"]),
  };
}

/**
 * Builds the sidebar, and returns the settings that the address asks for.
 * @param {World} world
 * @param {(settings: Settings) => void} onChange
 */
export function startSettings(world, onChange) {
  build(world);
  startDrawer();
  const settings = read(world, new URLSearchParams(location.search));
  for (const [name, value] of Object.entries(settings)) {
    /** @type {RadioNodeList | HTMLSelectElement} */ (form.elements.namedItem(name)).value = value;
  }
  show(world, settings);
  form.addEventListener("change", () => {
    const changed = read(world, new FormData(form));
    show(world, changed);
    onChange(changed);
  });
  return settings;
}

/** @param {World} world */
function build(world) {
  /** @type {(name: string, value: string) => HTMLInputElement} */
  const radio = (name, value) => el("input", { type: "radio", name, value });
  part("app-name").textContent = world.app.name;
  for (const { key, server, channel } of world.places) {
    const icon = server ? avatar(server, "server") : appAvatar();
    part("places").append(el("label", {}, radio("place", key), icon, server ?? "Direct messages", channel && el("small", {}, `#${channel}`)));
  }
  for (const person of playersOf(world)) {
    const badge = person.manager && el("span", { class: "badge" }, "manager");
    part("players").append(el("label", {}, radio("player", person.username), avatar(person.name), nameOf(person), badge));
  }
  for (const locale of world.locales) {
    const name = new Intl.DisplayNames(locale, { type: "language" }).of(locale);
    part("locale").append(el("option", { value: locale }, `${locale} · ${name}`));
  }
}

/**
 * @param {World} world
 * @param {Settings} settings
 */
function show(world, settings) {
  const players = playersOf(world);
  const seat = players.findIndex((person) => person.username === settings.player);
  const player = players[seat];
  const next = players[(seat + 1) % players.length];
  const { server, channel } = world.places.find((place) => place.key === settings.place) ?? {};

  history.replaceState(null, "", `?${new URLSearchParams(settings)}`);
  document.title = `${player.name} · ${world.app.name} playground`;
  Object.assign(document.documentElement.dataset, { theme: settings.theme, width: settings.width });
  part("channel").textContent = channel ? `# ${channel}` : `@ ${world.app.name}`;
  part("server").textContent = server ?? "Direct messages";
  fill(part("who"), el("span", { class: "unseen" }, "Playing as"), avatar(player.name), nameOf(player));
  fill(part("second-tab"), "Open a tab as ", nameOf(next));
  part("second-tab").setAttribute("href", `?${new URLSearchParams({ ...settings, player: next.username })}`);
}

/**
 * Lists the server's roles that somebody holds.
 * @param {World} world
 */
export function showRoles({ guild, people }) {
  const lines = (guild?.roles ?? []).flatMap(({ name, holders = [] }) =>
    people
      .filter(({ id }) => holders.includes(id))
      .map((person) => el("li", {}, el("bdi", { class: "mention" }, roleName(name)), nameOf(person))),
  );
  fill(part("holders"), ...lines);
  part("roles").hidden = lines.length === 0;
}

/** @param {string} key */
export function goTo(key) {
  /** @type {RadioNodeList} */ (form.elements.namedItem("place")).value = key;
  form.dispatchEvent(new Event("change"));
}

/** On a narrow screen the sidebar covers the chat. */
function startDrawer() {
  const sidebar = part("sidebar");
  /** @param {boolean} open */
  const toggle = (open) => {
    if (open === sidebar.classList.contains("open")) return;
    sidebar.classList.toggle("open", open);
    part("chat").inert = open;
    part("open-sidebar").ariaExpanded = String(open);
    part(open ? "close-sidebar" : "open-sidebar").focus();
  };
  part("open-sidebar").addEventListener("click", () => toggle(true));
  part("close-sidebar").addEventListener("click", () => toggle(false));
  document.body.addEventListener("click", (event) => event.target === document.body && toggle(false));
  addEventListener("keydown", (event) => event.key === "Escape" && toggle(false));
  matchMedia("(width < 720px)").addEventListener("change", () => toggle(false));
}
