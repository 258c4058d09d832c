// Whose turn it is and how to go on, in words and buttons; and Snake's scores.

/** @import { Scene } from "./types.js" */

import { otherSide } from "./cells.js";
import { action, html, part, redraw, setText } from "./dom.js";
import * as queue from "./queue.js";
import { isAtEnd, isEnginesTurn, isJudged } from "./scene.js";
import * as steering from "./steering.js";
import { describeResult, language, moveName, say, sideName } from "./words.js";

/** A choice of more numbers than this has only the usual ones as buttons, and the rest in a list. */
const MAX_BUTTONS = 8;
const USUAL_NUMBERS = 5;

/**
 * @typedef {{ headline: string, detail: string }} Words
 * @typedef {{ move: string, text?: string } | null | undefined} Hint `null` while it is sought.
 */

/**
 * @param {Pick<Scene, "state" | "result">} scene
 * @param {Words} words
 */
export function drawStatus({ state, result }, { headline, detail }) {
  setText("headline", headline);
  setText("detail", detail);
  part("status").classList.toggle("over", result !== undefined);
  if (document.body.dataset.mode !== "puzzle") delete part("status").dataset.verdict;
  part("token").dataset.side =
    result?.outcome.replace("-wins", "") ?? state.actor ?? state.turn ?? "snake";
  setText("score", `${state.score ?? 0}`);
  setText("length", `${state.length ?? 0}`);
}

/**
 * The status of a game of two sides.
 * @param {Scene} scene
 * @param {Hint} hint
 * @returns {Words}
 */
export function describeTurn(scene, hint) {
  const { game, state, result, list, mode } = scene;
  if (result) return describeResult(game.name, result);
  const side = sideName(state.actor);
  const isEngines = mode !== "study" && isEnginesTurn(scene);
  let headline = say(mode === "play" && state.engine ? "your-move" : "to-move", {
    side,
  });
  if (isEngines && mode === "play") headline = say("thinking", { side });
  if (state.check) headline = say("in-check", { headline });

  let detail = state.engine ? say("engine-level", { level: game.level }) : say("two-players");
  if (mode === "study") detail = say(isJudged(scene) ? "how-to-study" : "not-judged");
  if (state.duty && !isEngines) detail = describeDuty(scene);
  if (mode === "look") detail = say(isAtEnd(scene) ? "engine-waits" : "looking-back");
  if (mode === "look" && state.running) detail = say("looking-back-timed");
  if (list.outcome && (mode === "look" || (mode === "study" && (state.engine || state.clocks)))) {
    const words = Object.values(describeResult(game.name, list)).filter(Boolean);
    detail = say("game-ended", { result: words.join(" · ") });
  }
  if (hint) detail = say("hint-is", { move: moveName(hint.move, hint.text) });
  if (hint === null || queue.task === "command") detail = say("working");
  return { headline, detail };
}

/** @param {Scene} scene */
function describeDuty({ state, legal }) {
  const { phase, declared, due, offers = [], cells, turn } = state;
  if (phase === "stone") {
    const values = {
      number: cells.replace(/[./]/g, "").length + 1,
      stone: say(turn === "black" ? "piece.x" : "piece.o"),
    };
    return say(
      legal.length < cells.split(".").length - 1 ? "duty-stone-inside" : "duty-stone",
      values,
    );
  }
  if (phase === "choose")
    return declared ? say("duty-choose-declared", { declared }) : say("duty-choose");
  if (phase === "declare") return say("duty-declare");
  if (phase === "pick") return say("duty-pick");
  return say("duty-offer", { number: offers.length + 1, count: due });
}

/**
 * A button for each move that is no point of the board.
 * @param {Scene} scene
 * @param {boolean} mayMove
 * @param {(move: string) => void} play
 */
export function drawDecisions({ game, state, legal }, mayMove, play) {
  const moves =
    mayMove && game.name === "gomoku" ? legal.filter((move) => !move.includes(",")) : [];
  const own = state.actor;
  /** @type {Record<string, string | undefined>} */
  const labels = {
    swap: say("take-colour", { side: sideName(otherSide(game.name, own)) }),
    stay: say("keep-colour", { side: sideName(own) }),
    extend: say(game.opening === "swap2" ? "two-more-stones" : "offer-ten"),
  };
  const choice = (/** @type {string} */ move) =>
    action(
      { class: "primary", "data-move": move },
      () => play(move),
      labels[move] ?? move.split(":")[1],
    );
  redraw(part("decisions"), [moves, labels], () => {
    const count = moves.length > MAX_BUTTONS ? USUAL_NUMBERS : MAX_BUTTONS;
    const more = moves.slice(count).map((move) => new Option(move.split(":")[1], move));
    const list = html("select", { "aria-label": say("more-offers") }, new Option("…", ""), ...more);
    list.onchange = () => list.value && play(list.value);
    return [...moves.slice(0, count).map(choice), ...(more.length ? [list] : [])];
  });
}

/** @param {Scene} scene */
export function drawSnake(scene) {
  const { isRunning, isPiloted } = steering;
  const { state, result, hint, scores } = scene;
  let words = { headline: say(state.moves ? "paused" : "ready"), detail: say("steer-to-go") };
  if (hint) words.detail = say("hint-is", { move: say(`direction.${hint.move}`) });
  if (isRunning) words = { headline: say("eat-apples"), detail: say("mind-tail") };
  if (isRunning && isPiloted)
    words = { headline: say("autopilot"), detail: say("steer-to-take-over") };
  if (result) words = describeResult("snake", result);
  drawStatus(scene, words);
  setText("uncounted", state.aid ? say(`aid.${state.aid}`) : "");

  const row = (
    /** @type {Scene["scores"][0]} */ { rank, score, steps, date, time, new: isNew },
  ) => {
    // A score from before times were kept has only its date in UTC.
    const day = time ? new Date(1000 * time) : new Date(`${date}T12:00`);
    const cells = [
      `${rank}`,
      `${score}`,
      say("steps", { count: steps }),
      day.toLocaleDateString(language()),
    ];
    return html(
      "li",
      { class: isNew ? "new" : "" },
      ...cells.map((text) => html("span", {}, text)),
    );
  };
  redraw(part("scores"), [scores], () => scores.map(row));

  const rank = scores.find((entry) => entry.new)?.rank;
  const honour = rank === 1 ? "final-best" : rank ? "final-ranked" : "final-score";
  part("curtain").hidden = !result;
  setText("curtain-headline", words.headline);
  setText("curtain-detail", say(honour, { score: state.score, rank }));
}
