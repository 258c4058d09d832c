// What stands round the board: the status, the evaluation bar, the move list, scores and notices.

/** @import { Scene } from "./protocol.js" */

import { SIDES } from "./cells.js";
import { html, part, range, redraw, setText } from "./dom.js";
import { capital, sentence } from "./words.js";

const NOTICE_MS = 6000;
/** The lead, in centipawns, that fills three quarters of the bar. */
const CLEAR_LEAD = 300;

let noticeTimer = 0;

/**
 * @param {string} message None clears the notice.
 * @param {"error" | "note"} kind
 */
export function notify(message, kind = "error") {
  clearTimeout(noticeTimer);
  part("notice").className = kind;
  part("notice").textContent = sentence(message);
  if (message) noticeTimer = setTimeout(() => notify(""), NOTICE_MS + 30 * message.length);
}

/**
 * @param {Scene} scene
 * @param {{ headline: string, detail: string }} words
 */
export function drawStatus({ state, result }, { headline, detail }) {
  setText("headline", headline);
  setText("detail", detail);
  part("status").classList.toggle("over", result !== undefined);
  part("token").dataset.side = result
    ? result.outcome.replace("-wins", "")
    : (state.turn ?? "snake");
  setText("score", `${state.score ?? 0}`);
  setText("length", `${state.length ?? 0}`);
}

/**
 * @param {Scene} scene
 * @param {boolean} isFlipped
 */
export function drawEvaluation(scene, isFlipped) {
  const { share, label } = weigh(scene);
  const bar = part("evaluation");
  bar.classList.toggle("flipped", isFlipped);
  bar.style.setProperty("--share", `${share * 100}%`);
  bar.setAttribute("aria-valuenow", `${Math.round(share * 100)}`);
  bar.setAttribute("aria-valuetext", `${label} for ${capital(SIDES[scene.game.name][0])}`);
  setText("verdict", label);
}

/**
 * The first side's share of the bar, and its lead in words.
 * @param {Scene} scene
 */
function weigh({ game, result, verdict }) {
  const [first] = SIDES[game.name];
  if (result?.outcome === "draw") return { share: 0.5, label: "½–½" };
  if (result)
    return result.outcome.startsWith(first)
      ? { share: 1, label: "1–0" }
      : { share: 0, label: "0–1" };
  const lead = (verdict?.mate ?? verdict?.cp ?? 0) * (verdict?.side === first ? 1 : -1);
  const sign = lead < 0 ? "−" : "+";
  if (verdict?.mate !== undefined)
    return { share: lead > 0 ? 1 : 0, label: `${sign}M${Math.abs(lead)}` };
  const pawns = Math.abs(lead / 100).toFixed(Math.abs(lead) < 995 ? 1 : 0);
  return {
    share: 0.5 + lead / (2 * (Math.abs(lead) + CLEAR_LEAD)),
    label: pawns === "0.0" ? pawns : sign + pawns,
  };
}

/**
 * @param {Scene} scene
 * @param {(moves: number) => void} goTo
 */
export function drawMoves({ game, state, line }, goTo) {
  const list = part("moves");
  // Whoever did not open stands in the second column, also in a game from a set-up position.
  const isFirstToMove = state.turn === SIDES[game.name][0];
  const offset = isFirstToMove === (state.moves % 2 === 0) ? 0 : 1;
  const entry = (/** @type {number} */ index) => {
    if (!line[index]) return html("span");
    const choice = html(
      "button",
      { type: "button", class: index < state.moves ? "" : "undone" },
      line[index].text,
    );
    if (index === state.moves - 1) choice.setAttribute("aria-current", "step");
    choice.tabIndex = index === Math.max(0, state.moves - 1) ? 0 : -1;
    choice.onclick = () => goTo(index + 1);
    return choice;
  };
  // Gomoku counts stones, as the board does; Xiangqi counts pairs of moves.
  const number = (/** @type {number} */ row) =>
    game.name === "gomoku" ? Math.max(1, 2 * row + 1 - offset) : row + 1;
  const rows = () =>
    range(line.length && Math.ceil((line.length + offset) / 2)).map((row) =>
      html(
        "li",
        {},
        html("span", {}, `${number(row)}`),
        entry(2 * row - offset),
        entry(2 * row + 1 - offset),
      ),
    );
  const hadFocus = list.contains(document.activeElement);
  if (!redraw(list, [line, state.moves, offset, part("picker").hidden], rows)) return;
  const current = list.querySelector("[aria-current]");
  if (!(current instanceof HTMLElement)) return;
  list.scrollTop = current.offsetTop - list.clientHeight / 2;
  if (hadFocus) current.focus({ preventScroll: true });
}

/** @param {Scene} scene */
export function drawScores({ scores }) {
  redraw(part("scores"), [scores], () =>
    scores.map((row) => {
      const cells = [`${row.rank}`, `${row.score}`, `${row.steps} steps`, row.date];
      return html(
        "li",
        { class: row.new ? "new" : "" },
        ...cells.map((text) => html("span", {}, text)),
      );
    }),
  );
}
