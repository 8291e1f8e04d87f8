/** @import {Chat, Component, Modal} from "../types.js" */
import { appAvatar, button, el } from "../dom.js";
import { openDialog } from "./dialog.js";

const paragraphStyle = 2;
const longestValue = 4000;

/**
 * Shows a form from the bot. It stays open, with what was typed, until the bot has answered.
 * @param {Modal} modal
 * @param {Chat} chat
 */
export function openModal(modal, chat) {
  for (const older of document.querySelectorAll("dialog")) older.close();
  const lang = chat.settings.locale;
  const components = modal.components.flatMap((row) => row.components);
  const inputs = components.map(drawInput);
  const failure = el("p", { class: "failure", role: "alert" });
  const submit = el("button", { class: "button primary" }, "Submit");
  const form = el(
    "form",
    {},
    el("h2", { lang }, appAvatar(), modal.title),
    ...inputs.map((input, i) => el("label", { lang }, el("span", {}, components[i].label), input)),
    failure,
    el("footer", {}, button({ class: "button" }, () => dialog.close(), "Cancel"), submit),
  );
  const dialog = el("dialog", { class: "modal", "aria-label": modal.title }, form);
  form.addEventListener("keydown", (event) => event.key === "Enter" && (event.ctrlKey || event.metaKey) && submit.click());
  form.addEventListener("submit", async (event) => {
    event.preventDefault();
    submit.disabled = true;
    const { error } = await chat.send({ kind: "submit", values: inputs.map((input) => input.value) });
    submit.disabled = false;
    if (error) failure.textContent = `This interaction failed: ${error}`;
    else dialog.close();
  });
  openDialog(dialog);
}

/** @param {Component} component */
function drawInput({ style, placeholder, required = true, min_length: minlength, max_length: maxlength = longestValue, value = "" }) {
  const attributes = { placeholder, required, minlength, maxlength, autocomplete: "off" };
  return style === paragraphStyle ? el("textarea", { ...attributes, rows: 4 }, value) : el("input", { ...attributes, value });
}
