// The bar at the top: how far the match is, the language and the theme.

/** @import { Viewer } from "./viewer.js" */
import { appearanceControls } from "../appearance.js";
import { html } from "../dom.js";
import { t } from "./words.js";

/** @param {Viewer} viewer */
export function headerPanel(viewer) {
  const progress = html("p", { class: "match-progress" });
  const brand = html("h1", {}, html("img", { src: "/icon.svg", alt: "" }), "Matchbox");
  const tools = html("div", { class: "buttons" }, appearanceControls());
  const update = () => {
    const text = [viewer.latest && t(viewer.latest.title), progressText(viewer)].filter(Boolean);
    if (progress.textContent === text.join(" · ")) return;
    progress.textContent = text.join(" · ");
    document.title = `${text.at(-1)} · Matchbox`;
  };
  return { element: html("header", { class: "masthead" }, brand, progress, tools), update };
}

/** @param {Viewer} viewer */
function progressText({ standings, latest }) {
  if (!standings) return t("Starting the engines");
  const { games, games_planned: planned, complete, sprt } = standings;
  if (complete) return t("Finished. Games: {games}", { games });
  if (latest?.is_over) return t("Stopped. Games: {games}", { games });
  return sprt
    ? t("Games: {games}", { games })
    : t("Games: {games} of {planned}", { games, planned });
}
