// The bar at the top: the games, the language and the theme.

/** @import { Session } from "../session.js" */
import { iconButton, options } from "../controls.js";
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
  // The first address names its game too, or the browser's Back button could not return to it.
  history.replaceState(null, "", `#${session.listing.name}`);
  addEventListener("hashchange", () => {
    const listing = games.find(({ name }) => `#${name}` === location.hash);
    if (listing) session.switchTo(listing);
  });
  const languages = html(
    "select",
    { "aria-label": t("Language") },
    options(Object.entries(LANGUAGES), language),
  );
  languages.addEventListener("change", () => switchLanguage(languages.value));
  const element = html(
    "header",
    { class: "masthead" },
    html("h1", {}, html("img", { src: "icon.svg", alt: "" }), "Matchbox"),
    html("nav", { "aria-label": t("Games") }, links),
    html(
      "div",
      { class: "buttons" },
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
