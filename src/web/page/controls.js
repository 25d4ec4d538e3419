// Buttons, icons and dialogs, which all the panels share.

/** @import { Attributes, Child } from "./dom.js" */
import { dress, html, svg } from "./dom.js";
import { capitalised, t } from "./language.js";

/** Strokes on a grid of 24 by 24. */
const ICONS = {
  add: "M12 5v14M5 12h14",
  undo: "M9 5 4 10l5 5M4 10h10a5 5 0 0 1 0 10h-3",
  redo: "m15 5 5 5-5 5M20 10H10a5 5 0 0 0 0 10h3",
  hint: "M9.5 17h5v-1.5c0-1.5 3.5-3 3.5-6.5A6 6 0 0 0 6 9c0 3.5 3.5 5 3.5 6.5zM10 21h4",
  flip: "M8 20V4M4 8l4-4 4 4M16 4v16M12 16l4 4 4-4",
  mirror: "M20 8H4M8 4 4 8l4 4M4 16h16M16 12l4 4-4 4",
  analyse: "M4 10.5a6.5 6.5 0 1 0 13 0 6.5 6.5 0 1 0-13 0M15.5 15.5 21 21",
  file: "M6 3h8l5 5v13H6zM13 3v6h6M9 14h7M9 17.5h7",
  flag: "M6 21V4h12l-3 4.5 3 4.5H6",
  first: "M6 6v12M17 6l-6 6 6 6",
  previous: "m15 6-6 6 6 6",
  next: "m9 6 6 6-6 6",
  last: "M18 6v12M7 6l6 6-6 6",
  theme: "M20 14a8.5 8.5 0 1 1-10-10 7 7 0 0 0 10 10z",
  screen: "M4 9V4h5M15 4h5v5M20 15v5h-5M9 20H4v-5",
  review: "M4 4v16h16M7 14l4-5 3 3 5-6",
  list: "M9 6h11M9 12h11M9 18h11M4.5 6h.01M4.5 12h.01M4.5 18h.01",
  play: "M8 5v14l11-7z",
  bin: "M4 7h16M9 7V4h6v3M6 7l1 13h10l1-13M10 11v5M14 11v5",
  close: "M6 6l12 12M18 6 6 18",
};

/** @param {keyof typeof ICONS} name */
export function icon(name) {
  const attributes = { class: "icon", viewBox: "0 0 24 24", "aria-hidden": true };
  return svg("svg", attributes, svg("path", { d: ICONS[name] }));
}

/**
 * @param {string} label
 * @param {() => unknown} onclick
 * @param {Attributes} attributes
 */
export function button(label, onclick, attributes = {}) {
  return html("button", { type: "button", onclick, "data-key": label, ...attributes }, label);
}

/**
 * A button that shows only its icon, unless a style reveals the label.
 * @param {keyof typeof ICONS} name
 * @param {string} label
 * @param {() => unknown} onclick
 */
export function iconButton(name, label, onclick) {
  const attributes = { type: "button", class: "tool", title: label, "data-key": name, onclick };
  return html("button", attributes, icon(name), html("span", { class: "label" }, label));
}

/**
 * A button that asks for a file, with the hidden field that it needs.
 * @param {string} label
 * @param {(file: File) => unknown} onFile
 * @param {Attributes} attributes
 */
export function fileButton(label, onFile, attributes = {}) {
  const picker = html("input", { type: "file", hidden: true });
  picker.addEventListener("change", () => {
    const [file] = picker.files ?? [];
    picker.value = "";
    if (file) onFile(file);
  });
  return [button(label, () => picker.click(), attributes), picker];
}

/**
 * Greys a button out. Unlike `disabled`, this leaves it the focus, so its action must check too.
 * @param {HTMLElement} control
 * @param {unknown} isEnabled
 */
export function enable(control, isEnabled) {
  dress(control, { "aria-disabled": !isEnabled });
}

/** @typedef {[label: string, act: () => unknown, isPrimary?: boolean]} Action */

/**
 * A row of buttons that come and go. One that stays is never redrawn, so it loses no click.
 * @param {string} [style] A class for each of them.
 */
export function actionRow(style = "") {
  const element = html("div", { class: "buttons" });
  /** @type {Map<string, HTMLElement>} */
  const buttons = new Map();
  /** @type {Action[]} */
  let offered = [];
  const offer = (/** @type {Action[]} */ actions) => {
    const focused = document.activeElement;
    const [hadFocus, isByKeys] = [element.contains(focused), focused?.matches(":focus-visible")];
    offered = actions;
    for (const [label, gone] of buttons) {
      if (!actions.some(([other]) => other === label) && buttons.delete(label)) gone.remove();
    }
    actions.forEach(([label, , isPrimary], index) => {
      const act = () => offered.find(([other]) => other === label)?.[1]();
      const control = buttons.get(label) ?? button(label, act);
      buttons.set(label, dress(control, { class: `${style} ${isPrimary ? "primary" : ""}` }));
      const present = element.children[index];
      if (present !== control) element.insertBefore(control, present ?? null);
    });
    if (!hadFocus || focused?.isConnected) return;
    // The focus passes to the obvious next button, or else to the board.
    const heir = isByKeys
      ? (element.querySelector(".primary") ?? document.querySelector(".cell[tabindex='0']"))
      : document.querySelector(".status");
    if (heir instanceof HTMLElement || heir instanceof SVGElement)
      heir.focus({ preventScroll: true });
  };
  return { element, offer };
}

/**
 * @param {string} label
 * @param {HTMLElement} control
 */
export function field(label, control) {
  return html("label", { class: "field" }, html("span", {}, label), control);
}

/**
 * @param {string} label
 * @param {Attributes} attributes
 */
export function checkbox(label, attributes) {
  const input = html("input", { type: "checkbox", ...attributes });
  return { input, element: html("label", { class: "check" }, input, label) };
}

/**
 * @param {[string | number, string][]} choices Each value with its label.
 * @param {unknown} chosen
 */
export function options(choices, chosen) {
  return choices.map(([value, label]) =>
    html("option", { value, selected: `${value}` === `${chosen}` }, label),
  );
}

/**
 * Opens a dialog, which is gone once it is closed.
 * @param {string} title
 * @param {(Child | Child[])[]} contents
 */
export function openDialog(title, ...contents) {
  const dialog = html("dialog", { "aria-label": title });
  dialog.addEventListener("close", () => dialog.remove());
  const close = iconButton("close", t("Close"), () => dialog.close());
  dialog.append(html("header", {}, html("h2", {}, title), close), html("div", {}, ...contents));
  document.body.append(dialog);
  dialog.showModal();
  return dialog;
}

export function closeDialogs() {
  for (const dialog of document.querySelectorAll("dialog")) dialog.close();
}

/**
 * Asks before doing something that cannot be undone.
 * @param {string} question
 * @param {string} deed
 * @param {() => void} act
 */
export function confirmFirst(question, deed, act) {
  const agree = () => {
    dialog.close();
    act();
  };
  const cancel = button(t("Cancel"), () => dialog.close());
  const buttons = [cancel, button(deed, agree, { class: "primary" })];
  const dialog = openDialog(question, html("div", { class: "buttons end" }, buttons));
}

/** @param {Error} refusal */
export function tellOfFailure({ message }) {
  const complaint = html("p", { class: "complaint" }, capitalised(message));
  openDialog(t("That could not be done"), complaint);
}
