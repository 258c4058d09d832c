// Connects to the engine, and draws the page whenever anything changes.

/** @import { Scene } from "./types.js" */

import { reread } from "./actions.js";
import * as analysis from "./analysis.js";
import { drawBoard, hands, isFlipped, views } from "./boards.js";
import { isPending, onChange, pending } from "./changes.js";
import { drawClocks } from "./clocks.js";
import * as collection from "./collection.js";
import { drawButtons } from "./controls.js";
import { tellOfCrash } from "./crash.js";
import { part, setText } from "./dom.js";
import * as editor from "./editor.js";
import { link, listener } from "./engine.js";
import * as explorer from "./explorer.js";
import * as files from "./files.js";
import * as gameList from "./game-list.js";
import * as games from "./games.js";
import * as guesses from "./guesses.js";
import * as labels from "./labels.js";
import * as lessons from "./lessons.js";
import { isCrash } from "./link.js";
import { choices, tab } from "./memory.js";
import * as moves from "./moves.js";
import * as newGame from "./new-game.js";
import * as notes from "./notes.js";
import * as puzzles from "./puzzles.js";
import * as queue from "./queue.js";
import * as review from "./review.js";
import { savedGames } from "./saved-games.js";
import { claimSeats, keepClocks } from "./seats.js";
import * as settings from "./settings.js";
import * as solver from "./solve.js";
import { drawDecisions, drawSnake } from "./status.js";
import * as steering from "./steering.js";
import * as table from "./table.js";
import * as transcript from "./transcript.js";
import * as turns from "./turns.js";
import { say, translate } from "./words.js";

import "./earlier.js";
import "./keys.js";

const CLOCK_KEEPING_PERIOD_MS = 1000;
const { body } = document;
let shownId = "";

/** @param {boolean} isResumed Whether the engine is the one that the page had before. */
async function takeUp(isResumed) {
  void link.ask(`set analyst ${choices.analysis.analyst}`);
  const seated = games.sitDown();
  if (!isResumed) await collection.upload().then(explorer.restore);
  await seated;
  await puzzles.restart();
}

/** @param {Scene} own The scene of the game on the table. */
function draw(own) {
  for (const overlay of [editor, puzzles]) overlay.draw(own);
  const scene = puzzles.scene() ?? own;
  const { name } = scene.game;
  const mode = editor.isOpen() ? "edit" : puzzles.scene() ? "puzzle" : own.mode;
  const isAnother =
    scene.seat.id !== shownId || (mode === "edit") !== (body.dataset.mode === "edit");
  shownId = scene.seat.id;
  const isAside = mode === "edit" || mode === "puzzle";
  turns.catchUp(isAside);
  if (queue.isBusy()) steering.pause();
  if (body.dataset.game !== name) {
    part("board").replaceChildren(views[name].element);
    part("main").hidden = false;
    part("curtain").hidden = true;
  }
  document.title = `${say(`game.${name}`)} · boardline`;
  Object.assign(body.dataset, { game: name, mode, tool: tab.tool });
  body.toggleAttribute("data-busy", queue.isBusy() || isPending());
  body.toggleAttribute("data-thinking", queue.task !== undefined);
  const isWanted = name !== "snake" && !isAside;
  analysis.draw(own, { isWanted, isFlipped: isFlipped() });
  labels.draw(mode === "study");
  if (isWanted)
    for (const panel of [moves, notes, review, solver, explorer, lessons]) panel.draw(own);
  if (name === "snake") {
    views.snake.draw(scene);
    drawSnake(scene);
  } else {
    drawBoard(scene);
  }
  const { width, height } = views[name].element.viewBox.baseVal;
  part("stage").style.setProperty("--aspect", `${width / height}`);
  part("stage").classList.toggle("weighed", isWanted && analysis.hasBar(own));
  drawClocks(own, () => void (queue.isBusy() || reread()));
  drawDecisions(scene, hands.mayMove(false), hands.play);
  drawButtons(scene);
  for (const panel of [settings, newGame, files, gameList, guesses]) panel.draw(own);
  if (isAnother && scrollY) scrollTo(0, 0);
}

listener.opened = (isResumed) => {
  setText("connection", "");
  part("main").inert = false;
  void pending(takeUp(isResumed));
};
listener.closed = (loss) => {
  if (!part("main").inert) keepClocks();
  steering.pause();
  transcript.disconnected();
  part("main").inert = true;
  setText("connection", say("retrying", { why: say(`loss.${loss}`) }));
  if (!isCrash(loss)) return;
  collection.stop(true);
  tellOfCrash(loss);
};
listener.sent = transcript.sent;
listener.received = transcript.received;
onChange(() => {
  setText("unkept", savedGames.isFailing ? say("cannot-keep") : "");
  if (table.scene) draw(table.scene);
});

const keepRunningClocks = () => link.isOpen && keepClocks();
setInterval(keepRunningClocks, CLOCK_KEEPING_PERIOD_MS);
window.addEventListener("pagehide", keepRunningClocks);
translate();
await claimSeats();
link.connect();
