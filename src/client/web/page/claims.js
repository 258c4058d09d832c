// Only the tab that has claimed a saved game writes it.

/** A reloaded page can ask for its games before the old one has let go of them. */
const HANDOVER_MS = 1000;

/**
 * How to let go of each game that is claimed.
 * @type {Map<string, () => void>}
 */
const claims = new Map();

/**
 * Makes a game this tab's, until it is released or the page goes.
 * @param {string} id
 * @param {{ waits?: boolean }} [options]
 * @returns {Promise<boolean>} False if another tab has it.
 */
export async function claim(id, { waits = false } = {}) {
  if (claims.has(id)) return true;
  if (!isSecureContext) return mark(id);
  if (await lock(id, { ifAvailable: true })) return true;
  return waits && lock(id, { signal: AbortSignal.timeout(HANDOVER_MS) });
}

/** @param {string} id */
export function release(id) {
  claims.get(id)?.();
  claims.delete(id);
}

/**
 * @param {string} id
 * @param {LockOptions} options
 * @returns {Promise<boolean>}
 */
function lock(id, options) {
  return new Promise((resolve) => {
    const request = navigator.locks.request(id, options, async (held) => {
      resolve(held !== null);
      if (held) await new Promise((unlock) => claims.set(id, () => unlock(id)));
    });
    // A browser that bars storage bars locks too, and then no tab can overwrite another.
    request.catch(({ name }) => resolve(name === "SecurityError"));
  });
}

/**
 * Plain HTTP has no Web Locks. A tab that is killed leaves its marks, and its games open as copies.
 * @param {string} id
 */
function mark(id) {
  const key = `boardline-claim ${id}`;
  try {
    if (localStorage.getItem(key)) return false;
    localStorage.setItem(key, "yes");
    claims.set(id, () => localStorage.removeItem(key));
  } catch {
    // As for a lock.
  }
  return true;
}

if (!isSecureContext) {
  addEventListener("pagehide", () => [...claims.keys()].forEach(release));
  // A page that the Back button revives has to claim its games again.
  addEventListener("pageshow", ({ persisted }) => persisted && location.reload());
}
