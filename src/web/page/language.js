// Puts text into the reader's language. The English template is the key to its translation.

/** @import { Phrase } from "./types.js" */
import english from "./english.json" with { type: "json" };
import italianEngine from "./italian/engine.json" with { type: "json" };
import italianErrors from "./italian/errors.json" with { type: "json" };
import italianPage from "./italian/page.json" with { type: "json" };
import italianReasons from "./italian/reasons.json" with { type: "json" };
import { preferences } from "./storage.js";

export const LANGUAGES = { en: "English", it: "Italiano" };

/** Even English has a table, for sentences that spell out what the page can show. */
const TABLES = {
  en: english,
  it: { ...italianPage, ...italianEngine, ...italianErrors, ...italianReasons },
};

const wishes = [preferences.get("language"), ...navigator.languages.map((tag) => tag.slice(0, 2))];
/** @type {keyof typeof LANGUAGES} */
export const language = wishes.find((wish) => Object.hasOwn(LANGUAGES, wish)) ?? "en";

/** @type {Map<string, string>} */
const translations = new Map(Object.entries(TABLES[language]));

/**
 * Translates a template, and fills its `{named}` gaps.
 * @param {string} template
 * @param {Record<string, string | number>} gaps
 */
export function t(template, gaps = {}) {
  return (translations.get(template) ?? template).replace(/\{(\w+)\}/g, (gap, name) => {
    const value = gaps[name] ?? gap;
    return typeof value === "number" ? numeral(value) : value;
  });
}

/**
 * A browser takes a while to load its number formats, so the first view does without them.
 * @param {number} value
 */
function numeral(value) {
  return Number.isInteger(value) && value < 1000 ? `${value}` : value.toLocaleString(language);
}

/**
 * Translates a phrase from the server.
 * @param {Phrase} phrase
 * @returns {string}
 */
export function say({ template, gaps }) {
  const filling = (/** @type {string} */ name, /** @type {string | Phrase} */ value) => {
    if (typeof value !== "string") return say(value);
    // A gap named `quoted` holds the person's own text.
    return name !== "quoted" && /^[1-9]\d{4,14}$/.test(value) ? Number(value) : value;
  };
  return t(template, Object.fromEntries(gaps.map(([name, value]) => [name, filling(name, value)])));
}

/** @param {string} text */
export function capitalised(text) {
  return text.charAt(0).toUpperCase() + text.slice(1);
}

/**
 * The page is built in one language, and a reload loses nothing.
 * @param {string} code
 */
export function switchLanguage(code) {
  preferences.set("language", code);
  location.reload();
}
