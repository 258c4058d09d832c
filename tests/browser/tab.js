// What a person can do with the page, and see on it. Each click and each read waits for the page's
// own state, and finds and uses its element in one call, so that no redrawing can come between.

/** Turns a hang into a failure. */
export const PATIENCE_MS = Number(process.env.PATIENCE_MS ?? 150_000);

const SETTLED = "body[data-game]:not([data-busy])";

/** Runs in the page. It clicks a control if a person could do so now, and says whether it did. */
function tryClick({ when, selector, text, clicks = 1 }) {
  const isWanted = (it) => text === undefined || it.textContent === text;
  const control = [...document.querySelectorAll(selector)].find(isWanted);
  if (!document.querySelector(when) || !control || control.disabled) return false;
  control.scrollIntoView({ block: "nearest" });
  const { x, y, width, height } = control.getBoundingClientRect();
  const under = document.elementsFromPoint(x + width / 2, y + height / 2);
  if (!control.contains(under.find((it) => control.closest("#notice") || !it.closest("#notice"))))
    return false;
  control.focus();
  for (let detail = 1; detail <= clicks; detail += 1) {
    const press = { bubbles: true, cancelable: true, detail };
    control.dispatchEvent(new PointerEvent("pointerdown", press));
    control.dispatchEvent(new MouseEvent("click", press));
  }
  return true;
}

export class Tab {
  /** `another` opens the page in a new tab of the same profile. */
  constructor(page, another) {
    this.page = page;
    this.another = another;
  }

  /**
   * Waits until a function that runs in the page gives something, and returns that. Unlike
   * `waitForFunction`, it lets one call end before the next begins.
   */
  until(condition, value) {
    const poll = async (condition, value, patience) => {
      for (const start = Date.now(); Date.now() - start < patience;) {
        const found = await condition(value);
        if (found) return found;
        await new Promise((resolve) => setTimeout(resolve, 5));
      }
      throw new Error(`waited in vain for ${JSON.stringify(value)} in ${condition}`);
    };
    return this.page.evaluate(`(${poll})(${condition}, ${JSON.stringify(value)}, ${PATIENCE_MS})`);
  }

  /** Waits until the page has drawn the answers to all that it asked. */
  async settled() {
    await this.until((settled) => !!document.querySelector(settled), SETTLED);
  }

  /** What a function that runs in the page gives, once the page has settled. */
  async read(reader, value) {
    const condition = `(value) => document.querySelector("${SETTLED}") && [(${reader})(value)]`;
    return (await this.until(condition, value))[0];
  }

  /** The replies of the page's engine to a command of which the page knows nothing. */
  async ask(line) {
    await this.settled();
    return this.page.evaluate((line) => window.askEngine(line), line);
  }

  async state() {
    return (await this.ask("state"))[0];
  }

  /** Closes the tab, and opens the page in a new one. */
  async reopen() {
    await this.page.close();
    return this.another();
  }

  /** Opens the list of earlier games, and gives its rows. */
  async earlier() {
    await this.read(() => document.querySelector("#earlier").click());
    await this.shows("#earlier-games");
    return this.texts("#earlier-list .game");
  }

  texts(selector) {
    return this.read(
      (it) => [...document.querySelectorAll(it)].map((found) => found.textContent),
      selector,
    );
  }

  async text(selector) {
    return (await this.texts(selector))[0];
  }

  async count(selector) {
    return (await this.texts(selector)).length;
  }

  value(selector) {
    return this.read((it) => document.querySelector(it).value, selector);
  }

  box(selector) {
    return this.read((it) => document.querySelector(it).getBoundingClientRect().toJSON(), selector);
  }

  isVisible(selector) {
    return this.read((it) => document.querySelector(it).checkVisibility(), selector);
  }

  isEnabled(selector) {
    return this.read((it) => !document.querySelector(it).disabled, selector);
  }

  /** The main line. */
  moves() {
    return this.texts("#moves .pair button");
  }

  current() {
    return this.text("#moves [aria-current]");
  }

  /** Waits until an element is in sight with some text. The engine may be thinking meanwhile. */
  async shows(selector, text = "") {
    const isShown = ({ selector, text }) =>
      [...document.querySelectorAll(selector)].some(
        (element) =>
          element.checkVisibility({ visibilityProperty: true }) &&
          element.textContent.includes(text),
      );
    await this.until(isShown, { selector, text }).catch(async () => {
      const texts = await this.page.$$eval(selector, (all) => all.map((it) => it.textContent));
      throw new Error(`${selector} shows ${JSON.stringify(texts)}, not ${text}`);
    });
  }

  /** Clicks, and does not wait for what follows. */
  async begin(selector, options) {
    await this.until(tryClick, { when: SETTLED, selector, ...options });
  }

  async click(selector, options) {
    await this.begin(selector, options);
    await this.settled();
  }

  /** Clicks while the engine thinks, and does not wait for what follows. */
  async interrupt(selector) {
    await this.shows("#stop");
    await this.begin(selector, { when: "[data-thinking]" });
  }

  /** Clicks the first of the elements that has exactly this text. */
  choose(selector, text) {
    return this.click(selector, { text });
  }

  async select(selector, value) {
    const tryChoice = ({ when, selector, value }) => {
      const list = document.querySelector(`${when} ${selector}`);
      if (!list?.checkVisibility() || !list.querySelector(`[value="${value}"]`)) return false;
      list.value = value;
      return list.dispatchEvent(new Event("change", { bubbles: true }));
    };
    await this.until(tryChoice, { when: SETTLED, selector, value });
    await this.settled();
  }

  /** Replaces a field's text key by key, as a person does. */
  async fill(selector, text) {
    await this.shows(`${SETTLED} ${selector}`);
    await this.page.focus(selector);
    await this.page.$eval(selector, (field) => field.select());
    await this.page.keyboard.press("Backspace");
    await this.page.keyboard.type(text);
  }

  async press(...keys) {
    for (const key of keys) {
      // Escape is for the engine's thinking.
      if (key !== "Escape") await this.settled();
      await this.page.keyboard.press(key);
      await this.settled();
    }
  }

  /** Types a command into the protocol panel, without waiting for its end. */
  async send(line) {
    await this.read((line) => {
      document.querySelector("#protocol").open = true;
      const field = document.querySelector("#command");
      field.value = line;
      field.form.requestSubmit();
    }, line);
    await this.page.focus("#board");
  }

  async type(...lines) {
    for (const line of lines) {
      await this.send(line);
      await this.settled();
    }
  }

  /** Brings out one of Study's tools. */
  useTool(name) {
    return this.click(`#tools [value=${name}]`);
  }

  /** Presses a button, and returns the text of the page that is then printed. */
  async printed(selector) {
    await this.click(selector);
    return this.until(() => {
      const page = window.printedPage;
      window.printedPage = undefined;
      return page?.adoptedStyleSheets[0].cssRules.length && page.body.textContent;
    });
  }

  /** Drags from one place on the screen to another. */
  async drag(from, to) {
    await this.settled();
    const { mouse } = this.page;
    await mouse.move(...from);
    await mouse.down();
    await mouse.move(...to, { steps: 4 });
    await mouse.up();
    await this.settled();
  }

  async paste(text) {
    await this.click((await this.isVisible("#editor-paste")) ? "#editor-paste" : "#paste");
    await this.fill("#pasted", text);
    await this.click("#pasting .primary");
  }

  async turnTo(game) {
    await this.click(`#${game}`);
    await this.shows(`${SETTLED}[data-game=${game}]`);
  }

  async newGame(settings = {}) {
    await this.click("#new-game");
    await this.shows("#starting");
    await this.page.$eval("#more-settings", (details) => (details.open = true));
    for (const [name, value] of Object.entries(settings)) {
      const selector = `#settings [name=${name}]`;
      if (await this.count(`${selector} option`)) await this.select(selector, value);
      else await this.fill(selector, value);
    }
    await this.click("#start");
  }

  /** Where on the screen the board draws a row and column. */
  point(row, col) {
    return this.page.$eval(
      "#board > svg",
      (board, row, col) => {
        board.scrollIntoView({ block: "nearest" });
        const { x, y } = new DOMPoint(col * 100, row * 100).matrixTransform(board.getScreenCTM());
        return [x, y];
      },
      row,
      col,
    );
  }

  async clickPoint(row, col) {
    await this.page.mouse.click(...(await this.point(row, col)));
  }

  /** Clicks points, each `[row, col]`, and waits after each. */
  async play(...points) {
    await this.settled();
    for (const point of points) {
      await this.clickPoint(...point);
      await this.settled();
    }
  }

  /** Chooses files, each `[name, text]`. A character stands for a byte. */
  upload(...files) {
    return this.uploadTo("#file", ...files);
  }

  async uploadTo(chooser, ...files) {
    await this.page.$eval(
      chooser,
      (chooser, files) => {
        const transfer = new DataTransfer();
        for (const [name, text] of files) {
          transfer.items.add(new File([Uint8Array.from(text, (c) => c.charCodeAt(0))], name));
        }
        chooser.files = transfer.files;
        chooser.dispatchEvent(new Event("change"));
      },
      files,
    );
    await this.settled();
  }

  /** Presses a button, and returns the file that the page then offers, as `upload` takes it. */
  async download(selector) {
    await this.page.evaluate(() => {
      let blob;
      window.downloaded = undefined;
      URL.createObjectURL = (made) => ((blob = made), "blob:");
      HTMLAnchorElement.prototype.click = async function () {
        const bytes = new Uint8Array(await blob.arrayBuffer());
        window.downloaded = [this.download, String.fromCharCode(...bytes)];
      };
    });
    await this.click(selector);
    return this.until(() => window.downloaded);
  }

  async reload() {
    await this.page.reload();
    await this.settled();
  }
}
