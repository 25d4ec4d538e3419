// Small values that outlive a reload. If a browser refuses them, they last as long as the page.

class Store {
  /** @type {Map<string, unknown>} Values that the browser would not take. */
  #refused = new Map();
  #storage;
  #prefix;

  /**
   * @param {() => Storage} storage
   * @param {number} version
   */
  constructor(storage, version) {
    this.#storage = storage;
    this.#prefix = `matchbox ${version} `;
  }

  /**
   * @param {string} key
   * @returns {any}
   */
  get(key) {
    if (this.#refused.has(key)) return this.#refused.get(key);
    try {
      return JSON.parse(this.#storage().getItem(this.#prefix + key) ?? "null");
    } catch {
      return null;
    }
  }

  /**
   * @param {string} key
   * @param {unknown} value Null removes it.
   */
  set(key, value) {
    try {
      if (value === null) this.#storage().removeItem(this.#prefix + key);
      else this.#storage().setItem(this.#prefix + key, JSON.stringify(value));
      this.#refused.delete(key);
    } catch {
      this.#refused.set(key, value);
    }
  }

  /** @param {string} start */
  keysStarting(start) {
    try {
      const keys = Object.keys(this.#storage()).filter((key) =>
        key.startsWith(this.#prefix + start),
      );
      return keys.map((key) => key.slice(this.#prefix.length));
    } catch {
      return [];
    }
  }
}

/** The language and the theme. */
export const preferences = new Store(() => localStorage, 1);
/** Where this tab is in each kind of game. */
export const tabStore = new Store(() => sessionStorage, 2);
/** The same for whichever tab was last used, which is where a new one starts. */
export const browserStore = new Store(() => localStorage, 2);
/** The games and memories that a tab of release 0.1 held. */
export const oldTabStore = new Store(() => sessionStorage, 1);
