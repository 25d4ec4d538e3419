// Positions and games in and out, as text, as files and as links.

/** @import { Contents, Upload } from "../records.js" */
/** @import { Session } from "../session.js" */
/** @import { Tree } from "../types.js" */
import { gameLink, positionLink } from "../address.js";
import { Refusal } from "../connection.js";
import { button, checkbox, field, openDialog, tellOfFailure } from "../controls.js";
import { html } from "../dom.js";
import { loadedGame, newTable, SEATS } from "../game.js";
import { say, t } from "../language.js";
import { annotated, download, hasExplanations, read, uploadOf, write } from "../records.js";
import { nameInSeat, resultText } from "../words.js";
import { gameList, lengthText } from "./game-list.js";

/** The formats that have a name, by the extension of a game's records. */
const FORMATS = new Map([
  ["pgn", { position: " (FEN)", record: " (PGN)" }],
  ["sgf", { position: "", record: " (SGF)" }],
]);

/** @type {Map<string, [Upload, Contents]>} For each kind of game, the last file of several. */
const lastFiles = new Map();

/** @param {Session} session */
export async function openTransfer(session) {
  const { game, scene, listing, connection } = session;
  const format = FORMATS.get(listing.extension) ?? { position: "", record: "" };
  const position = html("textarea", { readonly: true, rows: 2 }, scene.position);
  const text = html("textarea", { readonly: true, rows: 5 });
  let [name, hexWorld] = ["", ""];
  const rewrite = async () => {
    try {
      const record = await write(connection, listing, notes.input.checked ? annotated(game) : game);
      [name, text.value, hexWorld] = [record.name, record.text, record.link ?? ""];
    } catch (error) {
      if (!(error instanceof Refusal)) throw error;
      text.placeholder = error.message;
    }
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
  const dialog = openDialog(
    t("Save or load"),
    loader(session, () => dialog.close()),
    field(t("This game") + format.record, text),
    hasExplanations(game) && notes.element,
    html(
      "div",
      { class: "buttons end" },
      copyButton(t("Copy"), () => text),
      linkButton(t("Link to the game"), () => gameLink(game.root, text.value)),
      hexWorld !== "" && linkButton(t("Link to HexWorld"), () => hexWorld),
      button(t("Download"), () => name && download(name, text.value)),
    ),
    field(t("This position") + format.position, position),
    html(
      "div",
      { class: "buttons end" },
      copyButton(t("Copy"), () => position),
      linkButton(t("Link to the position"), () => positionLink(game.root, scene.position)),
    ),
    link,
  );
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

/**
 * @param {Session} session
 * @param {() => void} close
 */
function loader(session, close) {
  const { game, listing, connection, welcome } = session;
  const placeholder =
    {
      pgn: t("Paste a FEN or a PGN"),
      sgf: t("Paste an SGF, a HexWorld link, a position, or a list of moves"),
    }[listing.extension] ?? t("Paste a position, or a list of moves");
  const pasted = html("textarea", { rows: 2, placeholder, spellcheck: "false" });
  const picker = html("input", { type: "file", hidden: true });
  const complaint = html("p", { class: "complaint", role: "alert" });

  const load = async (/** @type {File} */ file) => {
    try {
      const upload = await uploadOf(file, welcome);
      const contents = await read(connection, game.root, upload);
      close();
      if (contents.tree) return show(session, contents.tree);
      lastFiles.set(listing.name, [upload, contents]);
      chooseGame(session, upload, contents);
    } catch (error) {
      if (!(error instanceof Refusal)) throw error;
      complaint.textContent = t("That could not be loaded: {reason}", { reason: error.message });
    }
  };
  pasted.addEventListener("input", () => (complaint.textContent = ""));
  picker.addEventListener("change", () => {
    const [file] = picker.files ?? [];
    picker.value = "";
    if (file) load(file);
  });
  const last = lastFiles.get(listing.name);
  const reopen = () => {
    close();
    if (last) chooseGame(session, ...last);
  };
  return html(
    "section",
    { class: "loader" },
    field(t("Load a position or a game"), pasted),
    complaint,
    html(
      "div",
      { class: "buttons end" },
      picker,
      last && button(t("Back to the last file"), reopen),
      button(t("Open a file…"), () => picker.click()),
      button(t("Load"), () => load(new File([pasted.value], "")), { class: "primary" }),
    ),
  );
}

/**
 * @param {Session} session
 * @param {Upload} upload
 * @param {Contents} contents
 */
function chooseGame(session, upload, { games = [], is_cut }) {
  const { listing, connection } = session;
  const open = async (/** @type {number} */ number) => {
    try {
      const { tree } = await read(connection, session.game.root, upload, number);
      dialog.close();
      if (tree) show(session, tree);
    } catch (error) {
      if (!(error instanceof Refusal)) throw error;
      tellOfFailure(error);
    }
  };
  const rows = games.map(({ game, fault }, index) => {
    const number = index + 1;
    if (!game) {
      const title = `${number}. ${t("This game cannot be read")}`;
      return { title, details: [fault && say(fault)], result: "", open: null };
    }
    const { heading, plies } = game;
    const names = SEATS.map((seat) => nameInSeat({ ...session.game, heading }, listing, seat));
    return {
      title: `${number}. ${names.join(" – ")}`,
      details: [heading.date, heading.event, lengthText(plies)],
      result: resultText(heading.outcome, listing),
      open: () => open(number),
    };
  });
  const count = games.length;
  const title = is_cut ? t("The first {count} games", { count }) : t("{count} games", { count });
  const dialog = openDialog(title, gameList(rows));
}

/**
 * @param {Session} session
 * @param {Tree} tree
 */
function show(session, tree) {
  const { game, view } = newTable(loadedGame(tree, session.game), session.view);
  const isAnalysing = session.view.isAnalysing || game.source !== null;
  session.open({ game, view: { ...view, isAnalysing } });
}
