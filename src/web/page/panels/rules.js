// The rules in a few lines.

/** @import { Session } from "../session.js" */
import { changeDetector, fill, html } from "../dom.js";
import { t } from "../language.js";

/** @param {Session} session */
export function rulesPanel(session) {
  const element = html("details", { class: "card rules" });
  const [hasChanged, hasNewMode] = [changeDetector(), changeDetector()];
  const update = () => {
    // Whoever studies a game knows its rules.
    if (hasNewMode(session.isStudying)) element.open = !session.isStudying;
    const [{ rules }, { line }] = [session.listing, session.game.root.settings];
    if (!hasChanged(rules, line)) return;
    fill(
      element,
      html("summary", {}, html("h2", {}, t("How to play"))),
      rules.map((rule) => html("p", {}, t(rule))),
      line != null && html("p", {}, t("Here a line is {count} marks long.", { count: line })),
      html(
        "p",
        { class: "muted keys" },
        t("With a keyboard: Tab to the board, then the arrow keys and Enter."),
      ),
    );
  };
  return { element, update };
}
