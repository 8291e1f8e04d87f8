/** @import {Chat, Component, Message, Outcome, Request} from "../types.js" */
import { appAvatar, avatar, button, el, fill, nameOf } from "../dom.js";
import { pick } from "../input/picker.js";
import { Controls, selectType } from "./controls.js";
import { drawEmbed, shows } from "./embed.js";
import { isJumbo } from "./emoji.js";
import { attachment } from "./files.js";
import { commandLink } from "./inline.js";
import { markdown } from "./markdown.js";
import { createdAt, timestamp } from "./time.js";

/** One message, through all its edits. */
export class MessageView {
  element;
  #chat;
  #message;
  #body;
  #controls = new Controls((component, element) => this.#use(component, element));
  #failure = el("p", { class: "failure", role: "alert" });

  /**
   * @param {Message} message
   * @param {Chat} chat
   */
  constructor(message, chat) {
    const { app } = chat.world;
    const { locale } = chat.settings;
    this.#chat = chat;
    this.#message = message;
    this.#body = el("div", { class: "body", lang: locale });
    this.#controls.element.lang = locale;
    const dismiss = () => this.#send({ kind: "dismiss", message: message.id, version: this.#message.version });
    this.element = el(
      "article",
      { class: message.ephemeral ? "message private" : "message", tabindex: -1, "aria-label": `Message from ${app.name}`, "data-id": message.id },
      cause(message, chat),
      el("div", { class: "byline" }, appAvatar(), el("b", {}, app.name), el("span", { class: "badge" }, "app"), timestamp(createdAt(message.id), "sent", locale)),
      this.#body,
      this.#controls.element,
      this.#failure,
      message.ephemeral && el("p", { class: "only-you" }, "Only you can see this · ", button({}, dismiss, "Dismiss message")),
    );
  }

  /** @param {Message} message */
  draw(message) {
    const hadFocus = this.element.contains(document.activeElement);
    this.#message = message;
    this.element.dataset.version = String(message.version);
    fill(this.#body, ...body(message, this.#chat));
    this.#controls.draw(message.components ?? []);
    if (hadFocus && !this.element.contains(document.activeElement)) this.element.focus({ preventScroll: true });
  }

  text() {
    return this.#body.innerText;
  }

  focus() {
    return this.#controls.focus();
  }

  /** @param {Outcome} outcome */
  fail({ error }) {
    this.#body.querySelector(".thinking")?.remove();
    this.#failure.textContent = `This interaction failed: ${error}`;
  }

  /**
   * @param {Component} component
   * @param {HTMLElement} element
   */
  async #use(component, element) {
    const target = { message: this.#message.id, version: this.#message.version, customId: component.custom_id };
    /** @type {Request} */
    let request = { kind: "press", ...target };
    if (component.type === selectType) {
      const values = await pick(component, element);
      if (!values) return;
      request = { kind: "pick", values, ...target };
    }
    element.classList.add("waiting");
    await this.#send(request);
    element.classList.remove("waiting");
  }

  /** @param {Request} request */
  async #send(request) {
    this.#failure.textContent = "";
    const outcome = await this.#chat.send(request);
    if (outcome.error) this.fail(outcome);
  }
}

/**
 * @param {Message} message
 * @param {Chat} chat
 */
function cause({ cause: { user_id: id, command } }, chat) {
  const person = chat.world.people.find((candidate) => candidate.id === id);
  if (!person || !command) return undefined;
  const link = commandLink(command, chat);
  link.tabIndex = -1; // typing does the same, with one tab stop fewer in every message
  return el("div", { class: "cause" }, avatar(person.name), nameOf(person), " used ", link);
}

/**
 * @param {Message} message
 * @param {Chat} chat
 */
function body(message, chat) {
  if (message.loading) return [el("p", { class: "thinking", lang: "en" }, `${chat.world.app.name} is thinking`)];
  const embeds = message.embeds ?? [];
  const files = message.attachments ?? [];
  return [
    message.content && markdown(message.content, chat, isJumbo(message.content) ? "content jumbo" : "content"),
    ...files.filter((file) => !embeds.some((embed) => shows(embed, file))).map(attachment),
    ...embeds.map((embed) => drawEmbed(embed, files, chat)),
  ];
}
