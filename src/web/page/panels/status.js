// What is going on, in a line, with the one or two things that can be done about it.

/** @import { Exhibit } from "../exhibit.js" */
/** @import { Session } from "../session.js" */
import { actionRow } from "../controls.js";
import { changeDetector, classes, html } from "../dom.js";
import { situation } from "./situation.js";

/**
 * @param {Session} session
 * @param {Exhibit} exhibit
 */
export function statusPanel(session, exhibit) {
  const [heading, remark, row] = [html("h2"), html("p"), actionRow()];
  const words = html("div", { "aria-live": "polite" }, heading, remark);
  const element = html("section", { class: "status", tabindex: -1 }, words, row.element);
  const [hasNewTitle, hasNewDetail] = [changeDetector(), changeDetector()];
  const update = () => {
    const isStale = !session.isSettled && !session.trouble;
    element.ariaBusy = `${isStale}`;
    if (isStale) return;
    const { title, detail = "", mood, actions = [] } = situation(session, exhibit.isOpen);
    element.className = classes("status", mood);
    if (hasNewTitle(title)) heading.textContent = title;
    if (hasNewDetail(detail)) remark.textContent = detail;
    row.offer(actions);
  };
  return { element, update };
}
