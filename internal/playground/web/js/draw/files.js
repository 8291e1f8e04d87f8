/** @import {Attachment} from "../types.js" */
import { button, el, styled } from "../dom.js";
import { openDialog } from "../input/dialog.js";

/**
 * Draws a picture, or a link that saves any other file.
 * @param {Attachment} file
 */
export function attachment(file) {
  if (!file.format) return download(file);
  const picture = button({ class: "picture", title: "Enlarge" }, () => enlarge(file), image(file));
  return styled(picture, { natural: `${file.width}px`, ratio: file.width / file.height });
}

/** @param {Attachment} file */
function image({ format, data, description, name, width, height }) {
  return el("img", { src: `data:image/${format};base64,${data}`, alt: description || name, width, height, decoding: "sync" });
}

/** @param {Attachment} file */
function download({ name, data = "" }) {
  const bytes = atob(data).length;
  return el(
    "div",
    { class: "file" },
    el("a", { href: `data:application/octet-stream;base64,${data}`, download: name }, name),
    el("small", {}, bytes < 1000 ? `${bytes} bytes` : `${(bytes / 1000).toFixed(1)} kB`),
  );
}

/** @param {Attachment} file */
function enlarge(file) {
  const zoom = () => (actual.ariaPressed = String(dialog.classList.toggle("actual")));
  const actual = button({ class: "button", "aria-pressed": "false" }, zoom, "Actual size");
  const close = button({ class: "button primary", autofocus: "" }, () => dialog.close(), "Close");
  const picture = image(file);
  const stage = el("div", { class: "stage" }, picture);
  stage.addEventListener("click", (event) => (event.target === picture ? zoom() : dialog.close()));
  const dialog = el("dialog", { class: "lightbox", "aria-label": file.name }, stage, el("footer", {}, el("p", {}, file.description), actual, close));
  openDialog(dialog);
}
