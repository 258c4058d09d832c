// Talks to the worker for any page, from a blank page of the file host.

import { PATIENCE_MS } from "../tab.js";

/** Runs in the page. */
function install(query, patience) {
  const lines = [];
  let failure;
  let heard = () => {};
  window.engine = new Worker(`engine/boardline.js${query}`);
  window.engine.onmessage = ({ data }) => heard(lines.push(data));
  window.engine.onerror = ({ message }) => heard((failure = message ?? "no worker"));
  window.until = async (source) => {
    const pattern = new RegExp(source);
    const timer = setTimeout(
      () => heard((failure = `no ${pattern} after ${lines.slice(-9)}`)),
      patience,
    );
    try {
      for (let count = 1; ; count += 1) {
        while (lines.length < count && !failure) await new Promise((resolve) => (heard = resolve));
        if (failure) throw new Error(failure);
        if (pattern.test(lines[count - 1])) return lines.splice(0, count);
      }
    } finally {
      clearTimeout(timer);
    }
  };
}

export async function startWorker(browser, host, query = "") {
  host.changed.set("blank.html", "<!doctype html>");
  const page = await browser.newPage();
  await page.goto(new URL("blank.html", host.url).href);
  await page.evaluate(install, query, PATIENCE_MS);
  const send = (message) => page.evaluate((it) => window.engine.postMessage(it), message);
  return {
    page,
    send,
    /** Sends a message, if given one. Gives the unread lines, up to the first that matches. */
    async until(pattern, message) {
      if (message !== undefined) await send(message);
      return page.evaluate((source) => window.until(source), pattern.source);
    },
  };
}
