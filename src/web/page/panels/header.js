// The bar at the top: the games, the earlier ones, the language and the theme.

/** @import { Session } from "../session.js" */
import { appearanceControls } from "../appearance.js";
import { iconButton } from "../controls.js";
import { openLibrary } from "../dialogs/library.js";
import { changeDetector, dress, html } from "../dom.js";
import { t } from "../language.js";

/** @param {Session} session */
export function headerPanel(session) {
  const { games } = session.welcome;
  const links = games.map(({ name, title }) => html("a", { href: `#${name}` }, t(title)));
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
      appearanceControls(),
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
