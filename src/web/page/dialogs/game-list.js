// A list of games to choose from, with their players, dates and results.

/** @import { Child } from "../dom.js" */
import { button } from "../controls.js";
import { fill, html } from "../dom.js";
import { t } from "../language.js";

/** So many rows are drawn at a time. */
const PAGE = 100;
/** A shorter list needs no search. */
const FEWEST_TO_SEARCH = 8;

/**
 * @typedef {object} Row
 * @property {string} title
 * @property {unknown[]} details Those that are known are shown.
 * @property {string} result
 * @property {(() => unknown) | null} open
 * @property {() => Child} [extra] A button beside it.
 */

/** @param {Row[]} rows */
export function gameList(rows) {
  const label = t("Find a name, a date or a result");
  const search = html("input", { type: "search", placeholder: label, "aria-label": label });
  const list = html("ol", { class: "game-list" });
  const more = button(t("Show more"), () => draw(list.children.length + PAGE));
  const none = html("p", { class: "muted" }, t("No game fits that."));
  const entries = rows.map((row) => {
    const details = row.details.filter(Boolean).join(" · ");
    return { ...row, details, words: `${row.title} ${details} ${row.result}`.toLowerCase() };
  });

  const draw = (count = PAGE) => {
    const wanted = search.value.toLowerCase().split(/\s+/);
    const found = entries.filter(({ words }) => wanted.every((word) => words.includes(word)));
    const items = found.slice(0, count).map(({ title, details, result, open, extra }) => {
      const parts = [
        html("strong", {}, title),
        html("span", {}, result),
        html("small", {}, details),
      ];
      return html("li", {}, html("button", { onclick: open, disabled: !open }, parts), extra?.());
    });
    fill(list, items);
    [more.hidden, none.hidden] = [found.length <= count, found.length > 0];
  };
  search.hidden = rows.length < FEWEST_TO_SEARCH;
  search.addEventListener("input", () => draw());
  draw();
  return [search, list, none, more];
}

/** @param {number} plies */
export function lengthText(plies) {
  const moves = Math.ceil(plies / 2);
  return moves === 1 ? t("1 move") : t("{moves} moves", { moves });
}
