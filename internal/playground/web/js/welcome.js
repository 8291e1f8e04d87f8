/** @import {Chat, Command, World} from "./types.js" */
import { appAvatar, button, el, fill, part } from "./dom.js";
import { goTo } from "./settings.js";

const featured = 2;
const others = 2;

/**
 * Picks lines that run as they stand: the first commands, each also with the middle choice of its
 * first list, and then help and the next ones.
 * @param {Command[]} commands
 */
function examples(commands) {
  const ready = commands.filter((command) => !command.name.includes(" ") && !command.options.some((option) => option.required));
  /** @param {Command} command */
  const plain = (command) => ({ line: `/${command.shown}`, about: command.description });
  const first = ready.slice(0, featured);
  const varied = first.flatMap((command) => {
    const option = command.options.find(({ choices }) => choices.length > 1);
    const choice = option?.choices[Math.floor(option.choices.length / 2)];
    return option && choice ? { line: `/${command.shown} ${option.shown}:${choice.value}`, about: choice.shown } : [];
  });
  const rest = ready.slice(featured).sort((a, b) => Number(b.name === "help") - Number(a.name === "help"));
  return [...first.map(plain), ...varied, ...rest.slice(0, others).map(plain)];
}

/**
 * Leads to the server that has a history, and once there says what it is.
 * @param {World} world
 * @param {string} place
 */
function showcase({ showcase: key, places }, place) {
  const [there, here] = [key, place].map((wanted) => places.find((candidate) => candidate.key === wanted)?.server);
  if (!key) return undefined;
  if (here === there) {
    return el("p", {}, "Simulated players have played here for two weeks. Play as a manager to change its settings, or skip a day to see the next post.");
  }
  const about = el("span", {}, "A server with two weeks of history, by simulated players");
  return button({ id: "showcase", class: "example" }, () => goTo(key), el("b", {}, `Visit ${there} →`), about);
}

/**
 * @param {Chat} chat
 * @param {(line: string) => void} run
 */
export function drawWelcome({ world, commands, settings }, run) {
  /** @param {string} name */
  const key = (name) => el("kbd", {}, name);
  fill(
    part("welcome"),
    appAvatar(),
    el("h3", {}, `Try ${world.app.name}`),
    el("p", {}, "This is the real bot, in a chat that stands in for Discord. Pick a command to begin."),
    el(
      "div",
      { class: "examples", lang: settings.locale },
      ...examples(commands).map(({ line, about }) => button({ class: "example" }, () => run(line), el("b", {}, line), el("span", {}, about))),
    ),
    showcase(world, settings.place),
    el(
      "p",
      { class: "keys" },
      key("/"), " starts a command. ", key("↑"), " in the empty box goes to the newest buttons, where the arrow keys move and ", key("Enter"), " presses.",
    ),
  );
}
