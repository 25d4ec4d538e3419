// The bar at the top: the games, the earlier ones, the language and the theme.

/** @import { Session } from "../session.js" */
import { iconButton, options } from "../controls.js";
import { openLibrary } from "../dialogs/library.js";
import { changeDetector, dress, html } from "../dom.js";
import { language, LANGUAGES, switchLanguage, t } from "../language.js";
import { preferences } from "../storage.js";

const root = document.documentElement;
root.dataset.theme = preferences.get("theme") ?? "";

function switchTheme() {
  const wish = matchMedia("(prefers-color-scheme: dark)").matches ? "dark" : "light";
  root.dataset.theme = (root.dataset.theme || wish) === "dark" ? "light" : "dark";
  preferences.set("theme", root.dataset.theme);
}

/** @param {Session} session */
export function headerPanel(session) {
  const { games } = session.welcome;
  const links = games.map(({ name, title }) => html("a", { href: `#${name}` }, t(title)));
  const languages = html(
    "select",
    { "aria-label": t("Language") },
    options(Object.entries(LANGUAGES), language),
  );
  languages.addEventListener("change", () => switchLanguage(languages.value));
  const element = html(
    "header",
    { class: "masthead" },
    html("h1", {}, html("img", { src: "icon.svg", alt: "" }), html("span", {}, "Matchbox")),
    html("nav", { "aria-label": t("Games") }, links),
    html(
      "div",
      { class: "buttons" },
      dress(
        iconButton("list", t("My games"), () => openLibrary(session)),
        { class: "tool labelled" },
      ),
      languages,
      iconButton("theme", t("Light or dark"), switchTheme),
    ),
  );
  const hasChanged = changeDetector();
  const update = () => {
    const { listing } = session;
    if (!hasChanged(listing)) return;
    document.title = `${t(listing.title)} · Matchbox`;
    links.forEach((link, index) => dress(link, { "aria-current": games[index] === listing }));
  };
  return { element, update };
}
