// How any part has the page drawn again, and says that it has more to draw.

let draw = () => {};
let isDrawDue = false;
let pendingCount = 0;

/** @param {() => void} listener */
export function onChange(listener) {
  draw = listener;
}

/** Draws once, however many parts have changed. */
export function changed() {
  if (isDrawDue) return;
  isDrawDue = true;
  queueMicrotask(() => {
    isDrawDue = false;
    draw();
  });
}

export const isPending = () => pendingCount > 0;

/**
 * Keeps the page busy during work that is no action on the game.
 * @template T
 * @param {Promise<T>} work
 */
export async function pending(work) {
  pendingCount += 1;
  changed();
  try {
    return await work;
  } finally {
    pendingCount -= 1;
    changed();
  }
}
