// Printing a page that the engine has written.

import { html } from "./dom.js";

const STYLE = /<style>([^<]*)<\/style>/g;

/**
 * Opens the browser's dialog for printing. The page lies in a frame that runs no script.
 * @param {string} page
 */
export async function print(page) {
  document.getElementById("printed")?.remove();
  const frame = html("iframe", { id: "printed", sandbox: "allow-modals allow-same-origin" });
  // The frame shares this page's policy, which bars styles that are written into it.
  frame.srcdoc = page.replace(STYLE, "");
  await new Promise((resolve) => {
    frame.onload = resolve;
    document.body.append(frame);
  });
  const view = /** @type {typeof window} */ (frame.contentWindow);
  view.document.adoptedStyleSheets = [...page.matchAll(STYLE)].map(([, rules]) => {
    const sheet = new view.CSSStyleSheet();
    sheet.replaceSync(rules);
    return sheet;
  });
  view.print();
}
