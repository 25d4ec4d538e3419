// The socket to the match. The page asks, so a tab that is hidden or slow costs the match nothing.

/** @import { Viewer } from "./viewer.js" */
import { say } from "../language.js";
import { t } from "./words.js";

const PAUSE_MILLISECONDS = 250;
const RETRY_MILLISECONDS = 2000;

/**
 * @param {Viewer} viewer
 * @param {(reason: string) => void} onLoss
 * @param {boolean} wasLost Whether an answer would come from another run, or find a stale page.
 */
export function follow(viewer, onLoss, wasLost = false) {
  const socket = new WebSocket(`ws://${location.host}/socket`);
  const listening = new AbortController();
  let [timer, isWaiting, refusal] = [0, false, ""];
  const ask = () => {
    if (isWaiting || socket.readyState !== WebSocket.OPEN) return;
    clearTimeout(timer);
    isWaiting = true;
    socket.send(JSON.stringify(viewer.request()));
  };
  socket.onopen = ask;
  viewer.addEventListener("wish", ask, listening);
  document.addEventListener("visibilitychange", ask, listening);
  socket.onmessage = ({ data }) => {
    const update = JSON.parse(data);
    if (update.refusal) return (refusal = say(update.refusal));
    if (wasLost) return location.reload();
    isWaiting = false;
    viewer.take(update);
    clearTimeout(timer);
    if (!document.hidden && !viewer.isSettled) timer = window.setTimeout(ask, PAUSE_MILLISECONDS);
  };
  socket.onclose = () => {
    listening.abort();
    viewer.lose();
    onLoss(refusal || t("Matchbox has closed. The match's folder has all its games."));
    if (viewer.standings?.complete) return;
    setTimeout(() => follow(viewer, onLoss, true), RETRY_MILLISECONDS);
  };
}
