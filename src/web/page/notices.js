// Warnings across the top of the page, at most one on each subject.

import { iconButton } from "./controls.js";
import { html } from "./dom.js";
import { t } from "./language.js";

export const notices = html("div", { class: "notices", role: "alert" });
/** @type {Map<string, HTMLElement>} */
const shown = new Map();

/**
 * A warning that has been closed stays so, until its subject is withdrawn.
 * @param {string} subject
 * @param {string} text
 */
export function warn(subject, text) {
  if (shown.get(subject)?.firstChild?.textContent === text) return;
  withdraw(subject);
  const close = iconButton("close", t("Close this notice"), () => notice.remove());
  const notice = html("p", { class: "notice" }, html("span", {}, text), close);
  shown.set(subject, notices.appendChild(notice));
}

/** @param {string} subject */
export function withdraw(subject) {
  shown.get(subject)?.remove();
  shown.delete(subject);
}
