// The tree of moves and replies, which unfolds a level at a time.

/** @import { Session } from "../session.js" */
/** @import { Candidate, Insight, LegalMove, Scene } from "../types.js" */
import { miniature } from "../board/picture.js";
import { Refusal } from "../connection.js";
import { changeDetector, classes, fill, html, svg } from "../dom.js";
import { lineTo } from "../game-tree.js";
import { otherSeat } from "../game.js";
import { say, t } from "../language.js";
import { boardAfter } from "../play.js";
import { verdict, worth } from "../words.js";

const LEVEL_MILLISECONDS = 500;

/** @typedef {{scene: Scene, candidates: Candidate[], chosen?: LegalMove}} Level */

/** @param {Session} session */
export function treePanel(session) {
  const body = html("div");
  const element = html(
    "section",
    { class: "card tree" },
    html("h2", {}, t("The minimax tree")),
    html(
      "p",
      { class: "muted" },
      t(
        "Each move is worth what the best reply leaves, counted in moves of the winner. Pick one to unfold its replies.",
      ),
    ),
    body,
  );
  /** @type {Level[]} */
  let levels = [];
  let unfolding = new AbortController();
  const hasChanged = changeDetector();

  const draw = () =>
    fill(
      body,
      levels.map((level, depth) =>
        drawLevel(level, levels[depth - 1], (move) => unfold(depth, move)),
      ),
    );

  /**
   * @param {number} depth
   * @param {LegalMove} move
   */
  async function unfold(depth, move) {
    unfolding.abort();
    const { signal } = (unfolding = new AbortController());
    const chosen = levels[depth].chosen === move ? undefined : move;
    levels = [...levels.slice(0, depth), { ...levels[depth], chosen }];
    try {
      if (chosen) levels.push(await levelBelow(session, levels, signal));
      draw();
    } catch (error) {
      if (error !== signal.reason && !(error instanceof Refusal)) throw error;
    }
  }

  const update = () => {
    const { advice } = session.activity;
    if (!hasChanged(advice, session.game.root.game, session.outcome)) return;
    unfolding.abort();
    const isReady = advice !== undefined && hasTree(advice);
    // Between two turns the old tree stays, dimmed, so that the page does not jump.
    const isComing =
      session.view.showsValues &&
      !session.outcome &&
      !session.puzzles &&
      (!advice || advice.progress);
    element.inert = !isReady;
    element.hidden = !isReady && !(isComing && element.dataset.game === session.game.root.game);
    if (!isReady) return;
    element.dataset.game = session.game.root.game;
    levels = [{ scene: session.scene, candidates: advice.explanation.candidates }];
    draw();
  };
  return { element, update };
}

/** @param {Insight} insight */
function hasTree({ explanation }) {
  return explanation.candidates.some(({ replies }) => replies.length > 0);
}

/**
 * @param {Session} session
 * @param {Level[]} levels
 * @param {AbortSignal} signal
 * @returns {Promise<Level>}
 */
async function levelBelow({ connection, game, node, adviser }, levels, signal) {
  const line = lineTo(game, node.id);
  line.moves.push(...levels.flatMap(({ chosen }) => chosen?.text ?? []));
  const scene = await connection.ask(line, "look", { signal });
  if (scene.board.ending) return { scene, candidates: [] };
  const task = { player: adviser.name, work: { think: { time: LEVEL_MILLISECONDS } } };
  const { explanation } = await connection.start(line, task, { signal });
  return { scene, candidates: explanation.candidates };
}

/**
 * @param {Level} level
 * @param {Level | undefined} above
 * @param {(move: LegalMove) => void} onPick
 */
function drawLevel({ scene, candidates, chosen }, above, onPick) {
  const { board, legal, to_move } = scene;
  if (board.ending) {
    return html("h3", {}, t("The game ends: {reason}.", { reason: say(board.ending) }));
  }
  const nodes = candidates.map((candidate) => {
    const move = legal.find(({ text }) => text === candidate.move);
    if (!move) return null;
    const picture = miniature(boardAfter(board, move), (geometry) => [
      move.cells.to && svg("path", { class: "pointer", d: geometry.outline(move.cells.to, 0.9) }),
    ]);
    const { unit, value, label } = candidate;
    const attributes = {
      class: "node",
      "aria-expanded": move === chosen,
      "data-key": `${scene.position} ${label}`,
      onclick: () => onPick(move),
    };
    const kind = classes("worth", unit === "plies_to_end" && verdict(value).kind);
    return html(
      "button",
      attributes,
      label,
      picture,
      html("span", { class: kind }, worth(candidate)),
    );
  });
  const [side, other] = [to_move, otherSeat(to_move)].map((seat) => say(board.sides[seat]));
  const move = above?.chosen?.label ?? "";
  const heading = above
    ? t("After {move} by {other}, the replies and their worth to {side}", { move, side, other })
    : t("The moves, and their worth to {side}", { side });
  return html(
    "div",
    { class: "branching" },
    html("h3", {}, heading),
    html("div", { class: "level" }, nodes),
  );
}
