// What the static page does that the server's does not. The page's other tests run on both.

import assert from "node:assert/strict";
import { readFileSync } from "node:fs";
import { homedir } from "node:os";
import { join } from "node:path";
import { describe, test } from "node:test";

import { IS_FIREFOX, SITE, ownServer, usePage } from "../harness.js";
import { Tab } from "../tab.js";

const ONLY_CHROMIUM = { skip: IS_FIREFOX };
const SCORING_SNAKE = ["newgame snake size=2 head=0,0 seed=1", "move rdll"];

/** Waits until the service worker has kept the release, and answers for the page. */
const installed = (tab) => tab.until(() => !!navigator.serviceWorker.controller);

describe("on a file host", () => {
  const open = usePage();

  test("the page fetches its engine once, and then works offline", async (t) => {
    const server = await ownServer(t);
    const tab = await open(t, { server });
    await tab.play([7, 7], [7, 4]);
    const moves = await tab.moves();
    assert.equal(moves.length, 2);
    await installed(tab);
    // The service worker asks too, since this host lets the browser's cache keep nothing.
    assert.equal(server.served.filter((name) => name.endsWith(".wasm")).length, 2);
    await tab.page.evaluate(async () => caches.delete((await caches.keys())[0]));
    await tab.reload();
    await tab.until(async () => !!(await caches.match("engine/boardline.wasm")));

    server.stop();
    await tab.page.goto(`${server.url}index.html?from=home`);
    assert.deepEqual(await tab.moves(), moves);
    const later = await tab.reopen();
    await later.turnTo("gomoku");
    await later.play([7, 7]);
    assert.equal((await later.moves()).length, 2);
  });

  test("a new release waits for the old one's tabs, and opens their games", async (t) => {
    const server = await ownServer(t);
    const tab = await open(t, { server });
    await tab.type("newgame gomoku size=15", "move h8 i9");
    await installed(tab);
    const source = (name) => readFileSync(join(SITE, name), "utf8");
    server.changed.set("index.html", source("index.html").replace("<body", '<body id="new"'));
    server.changed.set("offline.js", source("offline.js").replace('"id":"', '"id":"new'));
    await tab.page.evaluate(
      async () => void (await (await navigator.serviceWorker.ready).update()),
    );
    await tab.until(async () => !!(await navigator.serviceWorker.ready).waiting);
    await tab.reload();
    assert.equal(await tab.count("#new"), 0);

    await tab.page.goto(new URL("/", server.url).href).catch(() => {});
    let later = await tab.reopen();
    while (!(await later.count("#new"))) later = await later.reopen();
    assert.deepEqual(await later.moves(), ["h8", "i9"]);
    assert.equal(await later.page.evaluate(async () => (await caches.keys()).length), 1);
  });

  test("the browser finds the page fit to install", ONLY_CHROMIUM, async (t) => {
    const tab = await open(t);
    const session = await tab.page.createCDPSession();
    const { installabilityErrors } = await session.send("Page.getInstallabilityErrors");
    const faults = installabilityErrors.map(({ errorId }) => errorId);
    assert.deepEqual(
      faults.filter((fault) => fault !== "in-incognito"),
      [],
    );
    assert.deepEqual((await session.send("Page.getAppManifest")).errors, []);
  });

  test("high scores outlast the engine, all tabs add to them, and a full storage is told of", async (t) => {
    const tab = await open(t);
    const other = await tab.another();
    await other.type(...SCORING_SNAKE);
    await tab.page.bringToFront();
    await tab.type(...SCORING_SNAKE);
    await tab.reload();
    assert.deepEqual(
      (await tab.ask("scores")).map(({ rank }) => rank),
      [1, 2],
    );
    await tab.page.evaluate(() => {
      Storage.prototype.setItem = () => {
        throw new DOMException("full", "QuotaExceededError");
      };
    });
    await tab.type(...SCORING_SNAKE);
    await tab.shows("#notice", "this score is not kept");
    assert.equal((await tab.ask("scores")).length, 2);
  });

  test("damaged high scores are set aside", async (t) => {
    const tab = await open(t);
    await tab.page.evaluate(() => localStorage.setItem("boardline-scores", "{bad"));
    await tab.turnTo("snake");
    await tab.shows("#notice", "set aside");
    await tab.type(...SCORING_SNAKE);
    assert.ok(await tab.read(() => Object.values(localStorage).includes("{bad")));
    assert.equal((await tab.ask("scores")).length, 1);
  });

  test("a flood of replies waits for the page, and is stopped", async (t) => {
    const tab = await open(t);
    await tab.type("newgame snake size=100");
    await tab.send("auto all");
    await tab.shows("#log", "played");
    await tab.press("Escape");
    assert.equal((await tab.state()).status, "playing");
  });

  test("an engine that cannot be fetched is told of, and tried again", async (t) => {
    const server = await ownServer(t);
    server.changed.set("engine/boardline.wasm", "cut short");
    const tab = await open(t, { server, waits: false });
    await tab.shows("#connection", "cannot be loaded");
    await tab.page.click("#gomoku");
    server.changed.clear();
    await tab.play([7, 7]);
    assert.equal((await tab.moves()).length, 2);
  });

  test("the module does not name the builder's home folder", () => {
    const module = readFileSync(join(SITE, "engine/boardline.wasm"), "latin1");
    assert.ok(!module.includes(join(homedir(), ".cargo")));
  });
});

describe("with 128 MiB for each engine", ONLY_CHROMIUM, () => {
  const open = usePage(["--js-flags=--wasm-max-mem-pages=2048"]);
  const MIB = 1 << 20;

  /** Opens files that each hold one game with a long comment. */
  const openLarge = (tab, ...sizes) =>
    tab.page.$eval(
      "#file",
      (chooser, sizes) => {
        const transfer = new DataTransfer();
        for (const size of sizes)
          transfer.items.add(new File([`1. h2e2 {${"x".repeat(size)}} *`], `${size}.pgn`));
        chooser.files = transfer.files;
        chooser.dispatchEvent(new Event("change"));
      },
      sizes,
    );

  test("running out of memory is told of, and costs no game", async (t) => {
    const tab = await open(t);
    await tab.type("newgame gomoku size=15 opponent=white level=1", "move h8", 'comment "mine"');
    for (const sizes of [[150 * MIB], [60 * MIB, 61 * MIB]]) {
      const moves = await tab.moves();
      await openLarge(tab, ...sizes);
      await tab.shows("#crash", "ran out of memory");
      await tab.until(() => !document.querySelector("main").inert);
      assert.deepEqual(await tab.moves(), moves);
      await tab.click("#crash button");
      await tab.type(`move ${moves.length === 2 ? "a1" : "o15"}`);
      assert.equal((await tab.moves()).length, moves.length + 2);
    }
    assert.ok((await tab.ask("tree")).some(({ comment }) => comment === "mine"));
  });

  test("a kept game that no longer fits goes under the earlier games", async (t) => {
    const tab = await open(t);
    await tab.type("newgame gomoku size=15", "move h8", 'comment "mine"');
    await tab.page.evaluate(async (size) => {
      const { savedGames } = await import(new URL("assets/saved-games.js", location));
      const [game] = await window.savedGames();
      await savedGames.put(game, new Blob([new Uint8Array(size)]));
    }, 150 * MIB);
    await tab.page.reload();
    await tab.shows("#crash", "ran out of memory");
    await tab.settled();
    assert.deepEqual(await tab.moves(), []);
    await tab.shows("#notice", "Earlier games");
    await tab.page.evaluate(() => {
      URL.createObjectURL = ({ size }) => ((window.savedSize = size), "blob:");
      HTMLAnchorElement.prototype.click = () => {};
    });
    await tab.click("#offer");
    assert.equal(await tab.until(() => window.savedSize), 150 * MIB);
    assert.equal((await tab.earlier()).length, 1);
  });
});

describe("over plain HTTP, as from a phone on the same network", ONLY_CHROMIUM, () => {
  const open = usePage(["--host-resolver-rules=MAP boardline.test 127.0.0.1", "--no-proxy-server"]);

  test("games are kept, and no two tabs write one", async (t) => {
    const { url } = await ownServer(t);
    const server = { url: new URL(url.href.replace("127.0.0.1", "boardline.test")) };
    const tab = await open(t, { server });
    assert.equal(await tab.read(() => isSecureContext), false);
    await tab.upload(["a.sgf", "(;GM[4]SZ[15];B[hh];W[ig])"]);
    await tab.type("move c3");
    await tab.reload();
    assert.equal((await tab.page.evaluate(() => window.savedGames())).length, 1);

    const opened = new Promise((resolve) => tab.page.once("popup", resolve));
    await tab.page.evaluate(() => void window.open("."));
    const twin = new Tab(await opened);
    await twin.type("move a1");
    await twin.page.close();
    await tab.type("move b2");
    assert.equal((await tab.page.evaluate(() => window.savedGames())).length, 2);
    const later = await tab.reopen();
    assert.deepEqual(await later.moves(), ["h8", "i9", "c3", "b2"]);
  });
});
