// Printing a page that the engine has written.

import { html } from "./dom.js";

/**
 * Opens the browser's dialog for printing. The page lies in a frame that runs no script.
 * @param {string} page
 */
export async function print(page) {
  document.getElementById("printed")?.remove();
  const frame = html("iframe", { id: "printed", sandbox: "allow-modals allow-same-origin" });
  frame.srcdoc = page;
  await new Promise((resolve) => {
    frame.onload = resolve;
    document.body.append(frame);
  });
  const view = /** @type {typeof window} */ (frame.contentWindow);
  // The frame shares this page's policy, which bars the styles that are written into it.
  view.document.adoptedStyleSheets = [...view.document.querySelectorAll("style")].map((style) => {
    const sheet = new view.CSSStyleSheet();
    sheet.replaceSync(style.textContent);
    return sheet;
  });
  view.print();
}
