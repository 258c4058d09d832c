// Work that the page has begun and not yet drawn, beside the person's actions on the game.

let count = 0;

export const pending = {
  /** Hears when `isAny` may have changed. */
  changed: () => {},

  get isAny() {
    return count > 0;
  },

  /**
   * @template T
   * @param {Promise<T>} work
   */
  async add(work) {
    count += 1;
    this.changed();
    try {
      return await work;
    } finally {
      count -= 1;
      this.changed();
    }
  },
};
