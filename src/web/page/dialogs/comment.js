// Writes a comment on a move, or on the whole game.

/** @import { Session } from "../session.js" */
/** @import { Node } from "../types.js" */
import { button, openDialog } from "../controls.js";
import { html } from "../dom.js";
import { t } from "../language.js";
import { COMMANDS, numbered, ownComments, prose } from "../words.js";

/**
 * @param {Session} session
 * @param {Node} node
 */
export function editComment(session, node) {
  const { game, listing } = session;
  const title =
    node.id === 0 ? t("Comment on the game") : t("Comment on {move}", { move: numbered(node) });
  const own = ownComments(game, listing, node);
  const kept = node.comments?.slice(0, node.comments.length - own.length) ?? [];
  const text = html(
    "textarea",
    { class: "prose", rows: 5, autofocus: true, "aria-label": title },
    prose(own),
  );
  const keep = () => {
    dialog.close();
    if (text.value === prose(own)) return;
    const commands = own.join(" ").match(COMMANDS)?.join(" ") ?? "";
    node.comments = [...kept, text.value.trim(), commands].filter(Boolean);
    session.edited(game);
  };
  const buttons = [
    button(t("Cancel"), () => dialog.close()),
    button(t("Save"), keep, { class: "primary" }),
  ];
  const dialog = openDialog(title, text, html("div", { class: "buttons end" }, buttons));
}
