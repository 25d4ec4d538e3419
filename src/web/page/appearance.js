// The language and the theme, which the bar at the top of each page offers.

import { iconButton, options } from "./controls.js";
import { html } from "./dom.js";
import { language, LANGUAGES, switchLanguage, t } from "./language.js";
import { preferences } from "./storage.js";

const root = document.documentElement;
root.dataset.theme = preferences.get("theme") ?? "";

function switchTheme() {
  const wish = matchMedia("(prefers-color-scheme: dark)").matches ? "dark" : "light";
  root.dataset.theme = (root.dataset.theme || wish) === "dark" ? "light" : "dark";
  preferences.set("theme", root.dataset.theme);
}

export function appearanceControls() {
  const choices = options(Object.entries(LANGUAGES), language);
  const languages = html("select", { "aria-label": t("Language") }, choices);
  languages.addEventListener("change", () => switchLanguage(languages.value));
  return [languages, iconButton("theme", t("Light or dark"), switchTheme)];
}
