// What a person can do with the page, and see on it.

/** Turns a hang into a failure. */
export const PATIENCE_MS = 60_000;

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
      throw new Error(`waited in vain for ${condition}`);
    };
    return this.page.evaluate(`(${poll})(${condition}, ${JSON.stringify(value)}, ${PATIENCE_MS})`);
  }

  /** Waits until the page has drawn the answers to all that it asked. */
  async settled() {
    await this.until(() => !!document.querySelector("body[data-game]:not([data-busy])"));
  }

  /** The replies of the page's engine to a command of which the page knows nothing. */
  ask(line) {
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
    await this.page.$eval("#earlier", (button) => button.click());
    await this.shows("#earlier-games");
    return this.texts("#earlier-list .game");
  }

  texts(selector) {
    return this.page.$$eval(selector, (found) => found.map((element) => element.textContent));
  }

  async text(selector) {
    return (await this.texts(selector))[0];
  }

  async count(selector) {
    return (await this.texts(selector)).length;
  }

  value(selector) {
    return this.page.$eval(selector, (element) => element.value);
  }

  // These two find and measure in one call. `$eval` takes two, and the page may redraw between them.
  box(selector) {
    const measure = (selector) => document.querySelector(selector).getBoundingClientRect().toJSON();
    return this.page.evaluate(measure, selector);
  }

  isVisible(selector) {
    const look = (selector) => document.querySelector(selector).checkVisibility();
    return this.page.evaluate(look, selector);
  }

  isEnabled(selector) {
    return this.page.$eval(selector, (element) => !element.disabled);
  }

  /** The main line. */
  moves() {
    return this.texts("#moves .pair button");
  }

  current() {
    return this.text("#moves [aria-current]");
  }

  async shows(selector, text = "") {
    const isShown = (selector, text) =>
      [...document.querySelectorAll(selector)].some(
        (element) =>
          element.checkVisibility({ visibilityProperty: true }) &&
          element.textContent.includes(text),
      );
    await this.page.waitForFunction(isShown, { polling: 30 }, selector, text).catch(async () => {
      throw new Error(
        `${selector} shows ${JSON.stringify(await this.texts(selector))}, not ${text}`,
      );
    });
  }

  async click(selector) {
    await this.page.click(selector);
    await this.settled();
  }

  /** Clicks the first of the elements that has exactly this text. */
  async choose(selector, text) {
    await this.shows(selector, text);
    const index = (await this.texts(selector)).indexOf(text);
    await (await this.page.$$(selector))[index].click();
    await this.settled();
  }

  async select(selector, value) {
    await this.page.select(selector, value);
    await this.settled();
  }

  /** Replaces a field's text key by key, as a person does. */
  async fill(selector, text) {
    await this.page.focus(selector);
    await this.page.$eval(selector, (field) => field.select());
    await this.page.keyboard.press("Backspace");
    await this.page.keyboard.type(text);
  }

  async press(...keys) {
    for (const key of keys) await this.page.keyboard.press(key);
    await this.settled();
  }

  /** Types a command into the protocol panel, without waiting for its end. */
  async send(line) {
    await this.fill("#command", line);
    await this.page.keyboard.press("Enter");
    await this.page.focus("#board");
  }

  async type(...lines) {
    for (const line of lines) {
      await this.send(line);
      await this.settled();
    }
  }

  async turnTo(game) {
    await this.page.click(`#${game}`);
    await this.page.waitForSelector(`body[data-game=${game}]:not([data-busy])`);
  }

  async newGame(settings = {}) {
    await this.click("#new-game");
    await this.shows("#starting");
    await this.page.$eval("#more-settings", (details) => (details.open = true));
    for (const [name, value] of Object.entries(settings)) {
      const selector = `#settings [name=${name}]`;
      if (await this.count(`${selector} option`)) await this.page.select(selector, value);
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
    for (const point of points) {
      await this.clickPoint(...point);
      await this.settled();
    }
  }

  /** Chooses files, each `[name, text]`. A character stands for a byte. */
  async upload(...files) {
    await this.page.$eval(
      "#file",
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
    await this.page.click(selector);
    return (await this.page.waitForFunction(() => window.downloaded)).jsonValue();
  }

  async reload() {
    await this.page.reload();
    await this.settled();
  }
}
