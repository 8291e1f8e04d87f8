/** @import {Chat, Message, Outcome} from "./types.js" */
import { part } from "./dom.js";
import { MessageView } from "./draw/message.js";

const nearEndPixels = 40;
const announcedLength = 200;

/** The channel's messages. It follows the newest unless the reader has scrolled away. */
export class Log {
  #chat;
  /** @type {Map<string, MessageView>} */
  #views = new Map();
  #element = part("log");
  #scroller = part("scroller");
  #following = true;

  /** @param {Chat} chat */
  constructor(chat) {
    this.#chat = chat;
    let lastTop = 0;
    this.#scroller.addEventListener("scroll", () => {
      const { scrollHeight, scrollTop, clientHeight } = this.#scroller;
      // Growth moves the end away too, but only the reader scrolls up.
      this.#following = scrollHeight - scrollTop - clientHeight < nearEndPixels || (this.#following && scrollTop >= lastTop);
      lastTop = scrollTop;
    });
    const resized = new ResizeObserver(() => this.#follow());
    resized.observe(this.#scroller);
    resized.observe(part("scrolled"));
  }

  clear() {
    this.#views.clear();
    this.#element.replaceChildren();
    this.#following = true;
  }

  /**
   * @param {string[]} order
   * @param {Message[]} changed
   */
  update(order, changed) {
    const hadFocus = this.#element.contains(document.activeElement);
    const kept = new Set(order);
    for (const [id, view] of this.#views) {
      if (kept.has(id)) continue;
      view.element.remove();
      this.#views.delete(id);
    }
    for (const message of changed) {
      let view = this.#views.get(message.id);
      if (!view) {
        view = new MessageView(message, this.#chat);
        this.#views.set(message.id, view);
        this.#element.append(view.element);
        this.#following ||= message.cause.user_id === this.#viewer();
      }
      view.draw(message);
    }
    this.#follow();
    if (hadFocus && !this.#element.contains(document.activeElement) && !this.focusNewest()) this.#scroller.focus();
  }

  /**
   * Reads out the start of an answer to this tab, or marks its message as failed.
   * @param {Outcome} outcome
   */
  conclude(outcome) {
    const view = this.#views.get(outcome.message ?? "");
    if (!view) return;
    if (outcome.error) view.fail(outcome);
    else part("announcer").textContent = [...view.text()].slice(0, announcedLength).join("");
  }

  /** Reports whether there was a button or a select to go to. */
  focusNewest() {
    return [...this.#views.values()].reverse().some((view) => view.focus());
  }

  #viewer() {
    return this.#chat.world.people.find((person) => person.username === this.#chat.settings.player)?.id;
  }

  #follow() {
    if (this.#following) this.#scroller.scrollTop = this.#scroller.scrollHeight;
  }
}
