// Positions and games in and out, as text or as files.

/** @import { Session } from "../session.js" */
import { Refusal } from "../connection.js";
import { button, field, openDialog } from "../controls.js";
import { dress, html } from "../dom.js";
import { newGame, SEATS } from "../game.js";
import { t } from "../language.js";

/** The formats that have a name, by the extension of a game's records. */
const FORMATS = new Map([
  ["pgn", { position: " (FEN)", record: " (PGN)" }],
  ["sgf", { position: "", record: " (SGF)" }],
]);

/** @param {Session} session */
export async function openTransfer(session) {
  const { game, scene, listing, connection } = session;
  const [first, second] = SEATS.map((seat) => {
    const machine = game.seats[seat];
    if (!machine) return "Human";
    const listed = listing.players.find(({ name }) => name === machine.player);
    // A record is in English, whatever the page's language.
    const level = listed?.levels[machine.level ?? -1]?.name.template;
    return `Matchbox ${machine.player}${level ? ` (${level})` : ""}`;
  });
  const time_control = game.clock && `${game.clock.base / 1000}+${game.clock.increment / 1000}`;
  const write = { names: { first, second }, time_control, forfeit: game.forfeit };
  const record = await connection.ask(game.line, { write }).catch(() => null);
  if (!record) return;

  const format = FORMATS.get(listing.extension) ?? { position: "", record: "" };
  const position = html("textarea", { readonly: true, rows: 2 }, scene.position);
  const text = html("textarea", { readonly: true, rows: 6 }, record.text);
  const href = URL.createObjectURL(new Blob([record.text]));
  const download = html("a", { class: "button", href, download: record.name }, t("Download"));
  const dialog = openDialog(
    t("Save or load"),
    field(t("This position") + format.position, position),
    html("div", { class: "buttons end" }, copyButton(position)),
    field(t("This game") + format.record, text),
    html("div", { class: "buttons end" }, copyButton(text), download),
    loader(session, () => dialog.close()),
  );
  dialog.addEventListener("close", () => URL.revokeObjectURL(href));
}

/** @param {number} ply */
function tellOfNullMove(ply) {
  const news = t(
    "This game has a null move at ply {ply}. The board shows and saves only what follows it.",
    { ply },
  );
  openDialog(t("Null move"), html("p", {}, news));
}

/** @param {HTMLTextAreaElement} source */
function copyButton(source) {
  const copy = button(t("Copy"), async () => {
    // If the browser refuses, the text is at least ready for the keyboard.
    source.select();
    const onCopied = () => (copy.textContent = t("Copied"));
    await navigator.clipboard.writeText(source.value).then(onCopied, () => source.focus());
  });
  return copy;
}

/**
 * @param {Session} session
 * @param {() => void} onLoaded
 */
function loader(session, onLoaded) {
  const { game, listing, connection, welcome } = session;
  const placeholder =
    {
      pgn: t("Paste a FEN or a PGN"),
      sgf: t("Paste an SGF, a position, or a list of moves"),
    }[listing.extension] ?? t("Paste a position, or a list of moves");
  const pasted = html("textarea", { rows: 3, placeholder, spellcheck: "false" });
  const picker = html("input", { type: "file", hidden: true });
  const number = html("input", { type: "number", min: 1, value: 1 });
  const which = dress(field(t("Game number"), number), { hidden: true });
  const complaint = html("p", { class: "complaint", role: "alert" });
  let source = new File([], "");

  const load = async () => {
    try {
      if (source.size > welcome.most_file_bytes) {
        const most = welcome.most_file_bytes / 2 ** 20;
        throw new Refusal(t("A file may have at most {most} MB.", { most }));
      }
      const bytes = Array.from(new Uint8Array(await source.arrayBuffer()));
      const wanted = Math.min(Math.max(Math.trunc(+number.value), 0), source.size + 1);
      const extension = source.name.split(".").pop();
      const read = { bytes, extension, number: wanted, is_undecided: which.hidden };
      const { line, count, plies_left_out } = await connection.ask(game.line, { read });
      if (count > 1 && which.hidden) {
        [which.hidden, number.max] = [false, count];
        complaint.textContent = t("There are {count} games. Choose one, then load it.", { count });
        return;
      }
      const { seats, showsValues, showsThinking } = game;
      // A whole game is loaded to be looked through, and a position to be played from.
      const isAnalysing = game.isAnalysing || line.moves.length > 0;
      const clock = isAnalysing ? null : game.clock;
      session.show({ ...newGame(line, seats, clock), showsValues, showsThinking, isAnalysing });
      onLoaded();
      if (plies_left_out > 0) tellOfNullMove(plies_left_out);
    } catch (error) {
      if (!(error instanceof Refusal || error instanceof DOMException)) throw error;
      complaint.textContent = t("That could not be loaded: {reason}", { reason: error.message });
    }
  };
  const use = (/** @type {File} */ file) => {
    [source, which.hidden, number.value, complaint.textContent] = [file, true, "1", ""];
  };
  pasted.addEventListener("input", () => use(new File([pasted.value], "")));
  picker.addEventListener("change", () => {
    use(picker.files?.[0] ?? source);
    picker.value = "";
    load();
  });
  return html(
    "section",
    { class: "loader" },
    field(t("Load a position or a game"), pasted),
    complaint,
    which,
    html(
      "div",
      { class: "buttons end" },
      picker,
      button(t("Open a file…"), () => picker.click()),
      button(t("Load"), load, { class: "primary" }),
    ),
  );
}
