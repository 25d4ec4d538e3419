// The shelf of matchboxes, which fills as positions are first met.

/** @import { Session } from "../session.js" */
/** @import { Box, OpenBox } from "../types.js" */
import { button, fileButton, icon } from "../controls.js";
import { loadShelf, saveShelf } from "../dialogs/shelf-file.js";
import { changeDetector, classes, fill, html } from "../dom.js";
import { t } from "../language.js";
import { drawMatchbox } from "./matchbox.js";
import { learnersNews } from "./open-box.js";

/** @param {Session} session */
export function shelfPanel(session) {
  const [counts, rack] = [
    html("p", { class: "muted" }),
    html("ol", { class: "rack", tabindex: 0 }),
  ];
  const empty = html(
    "p",
    { class: "bare" },
    t("The shelf is empty. Make a move, and its first box appears."),
  );
  const heading = html("header", {}, html("h2", {}, t("Its shelf")), counts);
  const save = button(t("Save the shelf"), () => saveShelf(session), { class: "small" });
  const load = fileButton(t("Load a shelf…"), (file) => loadShelf(session, file), {
    class: "small",
  });
  const files = html("div", { class: "buttons end attendants" }, save, load);
  const element = html("section", { class: "card shelf" }, heading, empty, rack, files);
  // Another tab may have taught it meanwhile.
  addEventListener("focus", async () => {
    await session.learner?.refresh().catch(() => {});
    session.announce();
  });
  /** @type {ReturnType<typeof slot>[]} */
  const slots = [];
  const hasChanged = changeDetector();

  const update = () => {
    const { learner, view, activity } = session;
    const [shelf, open] = [learner?.shelf, learnersNews(session)?.open_box];
    element.hidden = !learner || session.isStudying;
    save.disabled = !shelf?.box_count;
    if (!hasChanged(shelf, open, view.isFlipped)) return;
    const boxes = shelf?.boxes ?? [];
    [empty.hidden, rack.hidden] = [boxes.length > 0, boxes.length === 0];
    counts.textContent = t("Boxes: {boxes} · Beads: {beads} · Thrown away: {gone}", {
      boxes: shelf?.box_count ?? 0,
      beads: shelf?.beads_left ?? 0,
      gone: shelf?.beads_thrown_away ?? 0,
    });
    for (const gone of slots.splice(boxes.length)) gone.element.remove();
    boxes.forEach((box, place) => {
      if (!slots[place]) rack.append((slots[place] = slot(place)).element);
      slots[place].show(box, open?.place === place ? open : undefined, view.isFlipped);
    });
    const lit = slots[open?.place ?? -1]?.element;
    if (lit && !activity.practice)
      rack.scrollTop = lit.offsetTop - (rack.clientHeight - lit.clientHeight) / 2;
  };
  return { element, update };
}

/**
 * A place on the shelf, which is redrawn only when its box changes.
 * @param {number} place
 */
function slot(place) {
  const element = html("li");
  const hasChanged = changeDetector();
  /**
   * @param {Box} box
   * @param {OpenBox | undefined} open
   * @param {boolean} isFlipped
   */
  const show = (box, open, isFlipped) => {
    // The open box is shown the way round that the board is, with the beads that it has now.
    const { position, board, beads } = open?.contents ?? box;
    const isGone = box.beads.map((bead) => bead.thrown_away);
    if (!hasChanged(position, `${isGone}`, !open, isFlipped)) return;
    const now = beads.map((bead, index) => ({ ...bead, thrown_away: isGone[index] }));
    element.className = classes("matchbox", open && "open", open?.turned && "turned");
    const caption = html(
      "span",
      { class: "number" },
      t("Box {number}", { number: place + 1 }),
      open?.turned && icon("mirror"),
    );
    fill(element, caption, drawMatchbox({ position, board, beads: now }, null, isFlipped));
  };
  return { element, show };
}
