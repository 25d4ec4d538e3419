// What outlives a reload. A browser may refuse storage, and then values last as long as the page.

class Store {
  /** @type {Map<string, unknown>} */
  #values = new Map();
  #storage;

  /** @param {() => Storage} storage */
  constructor(storage) {
    this.#storage = storage;
  }

  /**
   * @param {string} key
   * @returns {any}
   */
  get(key) {
    if (this.#values.has(key)) return this.#values.get(key);
    try {
      return JSON.parse(this.#storage().getItem(`matchbox 1 ${key}`) ?? "null");
    } catch {
      return null;
    }
  }

  /**
   * @param {string} key
   * @param {unknown} value
   */
  set(key, value) {
    this.#values.set(key, value);
    try {
      this.#storage().setItem(`matchbox 1 ${key}`, JSON.stringify(value));
    } catch (error) {
      console.warn(`A reload will lose '${key}'.`, error);
    }
  }
}

/** Games and memories, which each tab has to itself. */
export const tabStore = new Store(() => sessionStorage);
/** The language and the theme. */
export const preferences = new Store(() => localStorage);
