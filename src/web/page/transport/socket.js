// Carries messages to `CHESS serve`.

/** @import { Transport } from "../connection.js" */
import { t } from "../language.js";

/** @type {Transport} */
export function openSocket(onReply, onClose) {
  const socket = new WebSocket(`ws://${location.host}/socket`);
  socket.onmessage = ({ data }) => onReply(JSON.parse(data));
  socket.onclose = () =>
    onClose(t("Matchbox is not answering. Start 'CHESS serve' again, and the game goes on."));
  return (message) => socket.send(JSON.stringify(message));
}
