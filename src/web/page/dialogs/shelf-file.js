// The learner's shelf in and out, as the memory file that `CHESS learn` uses.

/** @import { Session } from "../session.js" */
import { Refusal } from "../connection.js";
import { confirmFirst, tellOfFailure } from "../controls.js";
import { shelfKey } from "../keeping/shelves.js";
import { t } from "../language.js";
import { replaceShelf } from "../practice.js";
import { download, uploadOf } from "../records.js";

/** @param {Session} session */
export function saveShelf({ learner }) {
  if (learner) download(`${shelfKey(learner.rules).replaceAll(" ", "-")}.json`, learner.memory);
}

/**
 * @param {Session} session
 * @param {File} file
 */
export async function loadShelf(session, file) {
  try {
    const { bytes } = await uploadOf(file, session.welcome);
    if (bytes.length === 0) throw new Refusal(t("The file is empty."));
    const replace = () => replaceShelf(session, bytes);
    if (!session.learner?.shelf?.box_count) return replace();
    confirmFirst(t("Replace all that it has learned?"), t("Replace"), replace);
  } catch (error) {
    if (!(error instanceof Refusal)) throw error;
    tellOfFailure(error);
  }
}
