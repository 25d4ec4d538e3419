// The dialog that gives out a game or a position, as text, as a file or as a link.

/** @import { Session } from "../session.js" */
import { gameLink, positionLink } from "../address.js";
import { Refusal } from "../connection.js";
import { button, checkbox, field, openDialog } from "../controls.js";
import { fill, html } from "../dom.js";
import { lineTo } from "../game-tree.js";
import { capitalised, t } from "../language.js";
import { annotated, download, hasExplanations, write } from "../records.js";
import { loader } from "./loading.js";

/** The formats that have a name, by the extension of a game's records. */
const FORMATS = new Map([
  ["pgn", { position: " (FEN)", record: " (PGN)" }],
  ["sgf", { position: "", record: " (SGF)" }],
]);

/** @param {Session} session */
export async function openTransfer(session) {
  const { game, view, listing, connection } = session;
  const format = FORMATS.get(listing.extension) ?? { position: "", record: "" };
  const position = html("textarea", { readonly: true, rows: 2 });
  const text = html("textarea", { readonly: true, rows: 5 });
  const [offers, complaint] = [html("div", { class: "offers" }), html("p", { class: "complaint" })];
  let [name, hexWorld] = ["", ""];
  const rewrite = async () => {
    complaint.textContent = "";
    try {
      // The session's own scene lacks the position until the server has answered the last move.
      position.value = (await connection.ask(lineTo(game, view.cursor), "look")).position;
      const record = await write(connection, listing, notes.input.checked ? annotated(game) : game);
      [name, text.value, hexWorld] = [record.name, record.text, record.link ?? ""];
    } catch (error) {
      if (!(error instanceof Refusal)) throw error;
      complaint.textContent = capitalised(error.message);
    }
    offers.hidden = complaint.textContent !== "";
  };
  const notes = checkbox(t("With the review and the players' reasons"), { onchange: rewrite });
  await rewrite();

  const link = html("input", {
    class: "link",
    readonly: true,
    hidden: true,
    "aria-label": t("Link"),
  });
  const linkButton = (
    /** @type {string} */ label,
    /** @type {() => string | Promise<string>} */ make,
  ) => copyButton(label, async () => Object.assign(link, { value: await make(), hidden: false }));
  fill(
    offers,
    field(t("This game") + format.record, text),
    hasExplanations(game) && notes.element,
    html(
      "div",
      { class: "buttons end" },
      copyButton(t("Copy"), () => text),
      linkButton(t("Link to the game"), () => gameLink(game.root, text.value)),
      hexWorld !== "" && linkButton(t("Link to HexWorld"), () => hexWorld),
      button(t("Download"), () => download(name, text.value)),
    ),
    field(t("This position") + format.position, position),
    html(
      "div",
      { class: "buttons end" },
      copyButton(t("Copy"), () => position),
      linkButton(t("Link to the position"), () => positionLink(game.root, position.value)),
    ),
    link,
  );
  openDialog(t("Save or load"), loader(session), complaint, offers);
}

/**
 * @param {string} label
 * @param {() => HTMLTextAreaElement | Promise<HTMLInputElement>} find Gives the field to copy.
 */
function copyButton(label, find) {
  const copy = button(label, async () => {
    const source = await find();
    source.select();
    try {
      await navigator.clipboard.writeText(source.value);
      copy.textContent = t("Copied");
      setTimeout(() => (copy.textContent = label), 2000);
    } catch {
      // The browser refuses, so the text is at least ready for the keyboard.
      source.focus();
    }
  });
  return copy;
}
