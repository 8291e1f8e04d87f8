/**
 * @import {Chat} from "../types.js"
 * @import {Offer, Suggestion} from "./suggest.js"
 */
import { avatar, el, fill, part } from "../dom.js";
import { withEmoji } from "../draw/emoji.js";
import { argsOf, readLine } from "./line.js";
import { offerFor, opening } from "./suggest.js";

/** The bot is asked for suggestions once typing has paused for this long. */
const pauseMilliseconds = 200;

/** The slash-command box and its list of suggestions. */
export class Composer {
  #chat;
  #leave;
  #input = /** @type {HTMLInputElement} */ (part("command"));
  #list = part("suggestions");
  /** @type {Offer | undefined} The one on show. */
  #offer;
  #highlighted = -1;

  /**
   * @param {Chat} chat
   * @param {() => void} leave Moves the focus to the messages.
   */
  constructor(chat, leave) {
    this.#chat = chat;
    this.#leave = leave;
    this.#input.addEventListener("input", () => this.#write(this.#input.value));
    this.#input.addEventListener("keydown", (event) => this.#key(event));
    this.#input.addEventListener("blur", () => this.#show(undefined));
    part("popup").addEventListener("mousedown", (event) => event.preventDefault()); // keeps the focus in the box
    part("browse").addEventListener("click", () => this.#write(this.#input.value || "/"));
    part("composer").addEventListener("submit", (event) => {
      event.preventDefault();
      const suggestion = this.#offer?.suggestions[this.#highlighted];
      if (suggestion) this.#write(suggestion.line);
      else this.run(this.#input.value);
    });
    addEventListener("keydown", (event) => {
      if (event.key !== "/" || event.ctrlKey || event.metaKey || event.target === this.#input || document.querySelector("dialog[open]")) return;
      this.focus();
      this.#input.select(); // the slash then lands in the box
    });
  }

  focus() {
    this.#input.focus();
  }

  /** @param {string} name */
  begin(name) {
    const line = readLine(name, this.#chat.commands);
    this.#write(line ? opening(line.command) : `/${name}`);
  }

  /**
   * Sends a line, or leaves it in the box and says what is wrong with it.
   * @param {string} text
   */
  async run(text) {
    if (!text.trim()) return;
    const line = readLine(text, this.#chat.commands);
    if (!line) return this.#refuse(text, "There is no such command here. Type / to see the list.");
    const { args, problem, missing } = argsOf(line, this.#chat.world);
    if (problem) return this.#refuse(text, problem);
    if (missing) {
      const begun = line.entries.some((entry) => entry.option === missing);
      return this.#refuse(begun ? text : `${text.trimEnd()} ${missing.shown}:`, `${missing.shown} is required.`);
    }
    this.#input.value = part("problem").textContent = "";
    this.#show(undefined);
    const { error, unsent } = await this.#chat.send({ kind: "run", command: line.command.name, args });
    if (error) {
      this.#input.value ||= text;
      part("problem").textContent = `${unsent ? "Not sent" : "This interaction failed"}: ${error}`;
    }
  }

  /**
   * @param {string} text
   * @param {string} problem
   */
  #refuse(text, problem) {
    this.#write(text);
    part("problem").textContent = problem;
  }

  /** @param {string} text */
  #write(text) {
    if (this.#input.value !== text) this.#input.value = text;
    this.focus();
    part("problem").textContent = "";
    const offer = text.trim() ? offerFor(text, this.#chat) : undefined;
    this.#show(offer);
    if (offer?.ask) setTimeout(() => this.#ask(offer), pauseMilliseconds);
  }

  /** @param {Offer} offer */
  async #ask(offer) {
    if (this.#offer !== offer || !offer.ask) return;
    const { choices = [], error } = await this.#chat.send(offer.ask.request);
    if (this.#offer !== offer) return;
    this.#show({ ...offer, suggestions: choices.map(offer.ask.suggest), about: error ? `Loading options failed: ${error}` : offer.about });
  }

  /** @param {Offer | undefined} offer */
  #show(offer) {
    const suggestions = offer?.suggestions ?? [];
    this.#offer = offer;
    part("popup").hidden = !offer;
    part("popup").lang = this.#chat.settings.locale;
    this.#input.ariaExpanded = String(suggestions.length > 0);
    fill(part("hint"), offer && el("b", {}, offer.title), offer && ` ${offer.about}`);
    fill(this.#list, ...suggestions.map((suggestion, i) => this.#item(suggestion, i)));
    this.#highlight(offer?.unfinished ? 0 : -1);
  }

  /**
   * @param {Suggestion} suggestion
   * @param {number} index
   */
  #item({ title, detail, person, line }, index) {
    const words = el("div", {}, withEmoji(title), detail && el("small", {}, detail));
    const item = el("li", { id: `suggestion-${index}`, role: "option" }, person && avatar(title), words);
    item.addEventListener("click", () => this.#write(line));
    return item;
  }

  /** @param {number} index */
  #highlight(index) {
    const items = [...this.#list.children];
    this.#highlighted = index;
    items.forEach((item, i) => (item.ariaSelected = String(i === index)));
    items[index]?.scrollIntoView({ block: "nearest" });
    this.#input.setAttribute("aria-activedescendant", items[index]?.id ?? "");
  }

  /** @param {KeyboardEvent} event */
  #key(event) {
    if (event.isComposing) return;
    const suggestions = this.#offer?.suggestions ?? [];
    const count = suggestions.length;
    const at = this.#highlighted;
    if (event.key === "Escape" && this.#offer) this.#show(undefined);
    else if (event.key === "Escape") this.#write("");
    else if (event.key === "ArrowUp" && this.#input.value === "") this.#leave();
    else if (count === 0) return;
    else if (event.key === "ArrowDown") this.#highlight((at + 1) % count);
    else if (event.key === "ArrowUp") this.#highlight(at > 0 ? at - 1 : count - 1);
    else if (event.key === "Tab" && !event.shiftKey) this.#write(suggestions[Math.max(at, 0)].line);
    else return;
    event.preventDefault();
  }
}
