/**
 * Shows a dialog until it is closed, by Escape or a click beside it too. The browser gives the focus back.
 * @param {HTMLDialogElement} dialog
 */
export function openDialog(dialog) {
  // A drag that selects text may end beside the dialog, and must not lose what was typed.
  let beganOutside = false;
  dialog.addEventListener("pointerdown", (event) => (beganOutside = event.target === dialog));
  dialog.addEventListener("click", (event) => beganOutside && event.target === dialog && dialog.close());
  dialog.addEventListener("close", () => dialog.remove());
  document.body.append(dialog);
  dialog.showModal();
}
