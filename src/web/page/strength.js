// How well a player can be asked to play: at one of its levels, or at its best within a limit.

/** @import { PlayerListing, Strength } from "./types.js" */
import { say, t } from "./language.js";

/** @type {Strength} */
export const USUAL_STRENGTH = { time: 1000, depth: null, level: null };

/** @type {Strength[]} A depth comes with a time, in case it cannot be reached. */
const LIMITS = [
  ...[1, 2, 4, 6].map((depth) => ({ time: 10_000, depth, level: null })),
  ...[200, 1000, 3000, 10_000, 30_000].map((time) => ({ time, depth: null, level: null })),
];

/**
 * All its levels but the last, which is full strength.
 * @param {PlayerListing} player
 * @returns {Strength[]}
 */
export function gentleStrengths({ levels }) {
  return levels.slice(0, -1).map((_, level) => ({ ...USUAL_STRENGTH, level }));
}

/** @param {PlayerListing} player */
export function fullStrengths({ effort }) {
  return LIMITS.filter(({ depth }) => effort[depth ? "depth" : "time"]);
}

/**
 * How it meets a person who has not chosen.
 * @param {PlayerListing} player
 */
export function firstStrength(player) {
  const friendly = player.levels.findIndex(({ is_friendly }) => is_friendly);
  return gentleStrengths(player)[friendly] ?? USUAL_STRENGTH;
}

/**
 * @param {PlayerListing} player
 * @param {Strength} strength
 */
export function strengthText({ levels }, { time, depth, level }) {
  if (level != null) {
    const [name, rating] = [say(levels[level].name), levels[level].rating];
    return rating ? t("{name} (about {rating})", { name, rating: `${rating}` }) : name;
  }
  return depth ? t("depth {depth}", { depth }) : t("{seconds} s a move", { seconds: time / 1000 });
}
