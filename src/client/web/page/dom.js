// Making and finding elements. Text only ever enters the page as text nodes, never as markup.

/** @typedef {Record<string, string | number>} Attributes */

/**
 * @template {Element} E
 * @param {E} element
 * @param {Attributes} attributes
 * @param {(Node | string)[]} children
 */
function fill(element, attributes, children) {
  for (const [name, value] of Object.entries(attributes)) element.setAttribute(name, `${value}`);
  element.append(...children);
  return element;
}

/**
 * @template {keyof HTMLElementTagNameMap} Tag
 * @param {Tag} tag
 * @param {Attributes} attributes
 * @param {(Node | string)[]} children
 */
export function html(tag, attributes = {}, ...children) {
  return fill(document.createElement(tag), attributes, children);
}

/**
 * @template {keyof SVGElementTagNameMap} Tag
 * @param {Tag} tag
 * @param {Attributes} attributes
 * @param {(Node | string)[]} children
 */
export function svg(tag, attributes = {}, ...children) {
  return fill(document.createElementNS("http://www.w3.org/2000/svg", tag), attributes, children);
}

/**
 * @template {Element} E
 * @param {string} id
 * @param {new () => E} kind
 */
export function byId(id, kind) {
  const element = document.getElementById(id);
  if (!(element instanceof kind)) throw new Error(`the page has no ${kind.name} #${id}`);
  return element;
}

/** @param {string} id */
export const part = (id) => byId(id, HTMLElement);

/** @param {string} id */
export const button = (id) => byId(id, HTMLButtonElement);

/**
 * Leaves the same text alone, which a screen reader would otherwise announce again.
 * @param {string} id
 * @param {string} text
 */
export function setText(id, text) {
  if (part(id).textContent !== text) part(id).textContent = text;
}

/** @type {WeakMap<Element, string>} */
let drawnFrom = new WeakMap();

export function forgetDrawings() {
  drawnFrom = new WeakMap();
}

/**
 * Refills `parent` only if `inputs` have changed, so that focus and animations survive.
 * @param {Element} parent
 * @param {unknown[]} inputs
 * @param {() => (Node | string)[]} make
 * @returns {boolean} Whether it did.
 */
export function redraw(parent, inputs, make) {
  const key = JSON.stringify(inputs);
  if (drawnFrom.get(parent) === key) return false;
  drawnFrom.set(parent, key);
  // There may be more of them than a call can take as arguments.
  const children = new DocumentFragment();
  for (const child of make()) children.append(child);
  parent.replaceChildren(children);
  return true;
}

/**
 * A button that does something.
 * @param {Attributes} attributes
 * @param {() => unknown} onClick
 * @param {(Node | string)[]} children
 */
export function action(attributes, onClick, ...children) {
  const element = html("button", { type: "button", ...attributes }, ...children);
  element.onclick = onClick;
  return element;
}

/** @param {string} id */
export const dialog = (id) => byId(id, HTMLDialogElement);

/** @param {string} id A dialog's, which may be open already. */
export function showDialog(id) {
  if (!dialog(id).open) dialog(id).showModal();
}

/**
 * Has a dialog's form close it, and then do something.
 * @param {string} id The form's.
 * @param {() => unknown} act
 */
export function onSubmit(id, act) {
  part(id).onsubmit = (event) => {
    event.preventDefault();
    part(id).closest("dialog")?.close();
    act();
  };
}

export const focusBoard = () => part("board").focus({ preventScroll: true });

/** On a small screen, the button that was pressed may lie far below the board. */
export function showBoard() {
  focusBoard();
  if (part("status").getBoundingClientRect().top < 0) scrollTo(0, 0);
}

/** @param {number} count */
export const range = (count) => [...Array(count).keys()];

export const likesMotion = () => !matchMedia("(prefers-reduced-motion: reduce)").matches;

/** The time for which a move is left alone before the answer to it is shown. */
export const beat = () => new Promise((resolve) => setTimeout(resolve, likesMotion() ? 320 : 0));

/**
 * Fills a list to choose from, if its choices have changed.
 * @param {HTMLSelectElement} select
 * @param {string[][]} choices Each a value and its name.
 */
export const offerChoices = (select, choices) =>
  redraw(select, choices, () => choices.map(([value, name]) => new Option(name, value)));

/**
 * Has a button open the system's dialog for files.
 * @param {string} opener
 * @param {string} id The input's.
 * @param {(files: File[]) => unknown} take
 */
export function chooseFiles(opener, id, take) {
  const chooser = byId(id, HTMLInputElement);
  button(opener).onclick = () => chooser.click();
  chooser.onchange = () => {
    take([...(chooser.files ?? [])]);
    // Otherwise choosing the same file again would go unnoticed.
    chooser.value = "";
  };
}

/**
 * Has the browser save a file.
 * @param {Blob} file
 * @param {string} name
 */
export function download(file, name) {
  const href = URL.createObjectURL(file);
  html("a", { href, download: name }).click();
  URL.revokeObjectURL(href);
}
