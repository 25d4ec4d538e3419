// The list of moves, to step through.

/** @import { Session } from "../session.js" */
import { button, iconButton } from "../controls.js";
import { changeDetector, fill, html } from "../dom.js";
import { t } from "../language.js";

/** @param {Session} session */
export function movesPanel(session) {
  const goTo = (/** @type {number} */ ply) => {
    const cursor = Math.max(0, Math.min(ply, session.game.line.moves.length));
    if (cursor !== session.game.cursor) session.change({ cursor });
  };
  const back = [
    iconButton("first", t("To the start"), () => goTo(0)),
    iconButton("previous", t("Previous move"), () => goTo(session.game.cursor - 1)),
  ];
  const forth = [
    iconButton("next", t("Next move"), () => goTo(session.game.cursor + 1)),
    iconButton("last", t("To the end"), () => goTo(Infinity)),
  ];
  addEventListener("keydown", ({ key, target, altKey, metaKey, defaultPrevented }) => {
    const isTaken = target instanceof Element && target.closest("dialog, select, .level");
    if (isTaken || altKey || metaKey || defaultPrevented) return;
    if (key === "ArrowLeft") goTo(session.game.cursor - 1);
    if (key === "ArrowRight") goTo(session.game.cursor + 1);
  });

  const list = html("div", { class: "move-list" });
  const steps = html("div", { class: "steps" }, back, forth);
  const element = html("section", { class: "card moves", "aria-label": t("Moves") }, list, steps);
  const hasChanged = changeDetector();
  const update = () => {
    const [{ history, first_number }, { cursor }] = [session.scene, session.game];
    if (!hasChanged(history, cursor)) return;
    for (const step of back) step.disabled = cursor === 0;
    for (const step of forth) step.disabled = session.isAtEnd;
    const skipped = history[0]?.seat === "second" ? 1 : 0;
    const moves = history.map(({ label, seat }, ply) => {
      const isShown = ply + 1 === cursor;
      const count = first_number + Math.floor((ply + skipped) / 2);
      const number = `${count}${seat === "first" ? "." : "…"}`;
      const attributes = { "aria-current": isShown, "data-key": ply, tabindex: isShown ? 0 : -1 };
      const move = button(t(label), () => goTo(ply + 1), attributes);
      return html("span", {}, (seat === "first" || ply === 0) && html("small", {}, number), move);
    });
    fill(list, moves.length > 0 ? moves : html("p", { class: "muted" }, t("No moves yet.")));
    list.scrollTop = (moves[cursor - 1]?.offsetTop ?? 0) - list.clientHeight / 3;
  };
  return { element, update };
}
