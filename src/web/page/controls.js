// Buttons, icons and dialogs, which all the panels share.

/** @import { Attributes, Child } from "./dom.js" */
import { html, svg } from "./dom.js";
import { t } from "./language.js";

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
