// Translates the errors of the games' readers. The library gives those as finished English text,
// so each is recognised by a template. The first template that fits is taken.

import italian from "./italian/errors.json" with { type: "json" };

/** @type {Record<string, Record<string, string>>} */
const TABLES = { it: italian };
/** Gaps that hold a further message. A gap named `quoted` holds the person's own text. */
const NESTED = ["cause", "choices"];
const GAP = /\{(\w+)\}/g;

/** @param {string} template */
function pattern(template) {
  const parts = template.split(GAP).map((part, index) => {
    if (index % 2 === 0) return part.replace(/[^\w\s]/g, "\\$&");
    const isFree = part === "quoted" || NESTED.includes(part);
    // Any other gap holds a word, or words with commas between them.
    return `(?<${part}>${isFree ? ".*?" : "[^ ]+(?:, [^ ]+)*"})`;
  });
  return new RegExp(`^${parts.join("")}$`, "s");
}

/**
 * @param {string} message
 * @param {string} language
 * @param {(word: string) => string} translateWord For the names of sides, pieces and games.
 * @returns {string} The message as it was, if no template fits.
 */
export function translateError(message, language, translateWord) {
  for (const [template, translation] of Object.entries(TABLES[language] ?? {})) {
    const match = pattern(template).exec(message);
    if (!match) continue;
    return translation.replace(GAP, (_, name) => {
      const text = match.groups?.[name] ?? "";
      if (NESTED.includes(name)) return translateError(text, language, translateWord);
      return name === "quoted" ? text : translateWord(text);
    });
  }
  return message;
}
