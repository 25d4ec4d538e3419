// The earlier games of the kind that is on the board.

/** @import { Session } from "../session.js" */
import { Refusal } from "../connection.js";
import { button, confirmFirst, iconButton, openDialog, tellOfFailure } from "../controls.js";
import { fill, html } from "../dom.js";
import { newTable, SEATS } from "../game.js";
import { list, load, remove } from "../keeping/library.js";
import { resting, seated } from "../keeping/places.js";
import { language, t } from "../language.js";
import { download, write } from "../records.js";
import { nameInSeat, resultText } from "../words.js";
import { gameList, lengthText } from "./game-list.js";

/** @param {Session} session */
export async function openLibrary(session) {
  const { listing } = session;
  const dates = new Intl.DateTimeFormat(language, { dateStyle: "medium", timeStyle: "short" });
  const body = html("div", { class: "library" });

  const open = async (/** @type {string} */ id) => {
    dialog.close();
    if (id === session.game.id) return;
    const game = await load(id);
    if (game) session.open(resting(newTable(seated(game, listing), session.view)));
    else
      tellOfFailure(new Refusal(t("That game has been deleted, or a newer Matchbox stored it.")));
  };
  const bin = (/** @type {string} */ id) =>
    iconButton("bin", t("Delete this game"), () =>
      confirmFirst(t("Delete this game for good?"), t("Delete"), () => remove(id).then(draw)),
    );
  const draw = async () => {
    const games = await list(listing.name);
    const rows = games.map((summary) => {
      const { id, heading, created, plies, outcome, settings } = summary;
      const isShown = id === session.game.id;
      const size = settings.size && `${settings.size.columns}×${settings.size.rows}`;
      const when = heading?.date ?? dates.format(created);
      return {
        title: SEATS.map((seat) => nameInSeat(summary, listing, seat)).join(" – "),
        details: [isShown && t("On the board"), when, heading?.event, size, lengthText(plies)],
        result: resultText(outcome, listing),
        open: () => open(id),
        extra: () => !isShown && bin(id),
      };
    });
    const all = button(t("Download all"), () => downloadAll(session, games));
    fill(
      body,
      html(
        "p",
        { class: "muted" },
        t("Every game that you play or load is kept here, in this browser."),
      ),
      rows.length > 0
        ? [...gameList(rows), html("div", { class: "buttons end" }, all)]
        : html("p", {}, t("There are none yet.")),
    );
  };
  await draw();
  const dialog = openDialog(t("My games: {game}", { game: t(listing.title) }), body);
}

/**
 * @param {Session} session
 * @param {{id: string}[]} games The latest first, which is the reverse of a file's order.
 */
async function downloadAll({ connection, listing }, games) {
  let text = "";
  try {
    for (const { id } of games.toReversed()) {
      const game = await load(id);
      if (game) text += (await write(connection, listing, game)).text;
    }
    download(`${listing.name}-games.${listing.extension}`, text);
  } catch (error) {
    if (!(error instanceof Refusal)) throw error;
    tellOfFailure(error);
  }
}
