// The channel to an engine in a worker. In the static site it takes the place of the socket's.

/** @import { Connect, Loss } from "../../../client/web/page/transport.js" */

const SCORES = "boardline-scores";
/** Keeping the files for offline use would slow the page's start. */
const INSTALL_DELAY_MS = 1000;

/**
 * All engines share one module, and so its download and its optimised code.
 * @type {Promise<WebAssembly.Module | undefined>}
 */
let compiled = compile();

async function compile() {
  try {
    const address = new URL("../engine/boardline.wasm", import.meta.url);
    const response = await fetch(address, { priority: "high" });
    const module = await WebAssembly.compile(await response.arrayBuffer());
    setTimeout(install, INSTALL_DELAY_MS);
    return module;
  } catch {
    return undefined;
  }
}

/** Without HTTPS there are no service workers, and the page works only online. */
function install() {
  navigator.serviceWorker?.register(new URL("../offline.js", import.meta.url)).catch(() => {});
}

function setScoresAside() {
  const key = `${SCORES}-damaged-${Date.now()}`;
  localStorage.setItem(key, localStorage.getItem(SCORES) ?? "");
  localStorage.removeItem(SCORES);
  return key;
}

/** @param {Question} question */
function answer(question) {
  try {
    if (question.type === "scores") return localStorage.getItem(SCORES);
    if (question.type === "set-aside") return setScoresAside();
    if (question.type === "store") localStorage.setItem(SCORES, question.json);
    return true;
  } catch {
    return undefined;
  }
}

/**
 * A worker ends with its page, so no session is ever resumed.
 * @type {Connect}
 */
export function connect(_session, received, closed) {
  const address = new URL("../engine/boardline.js", import.meta.url);
  const worker = new Worker(address, { name: "boardline-tab" });
  let isEnded = false;
  /** @param {Loss} loss */
  function end(loss) {
    worker.terminate();
    if (!isEnded) closed(loss);
    isEnded = true;
  }
  worker.onmessage = ({ data, ports }) => {
    if (typeof data === "string") received(data);
    else if (data.type === "memory") end("memory");
    else ports[0].postMessage(answer(data));
  };
  worker.onerror = (event) => end(event.message ? "fault" : "unloaded");
  const attempt = compiled;
  void attempt.then((module) => {
    if (module) return worker.postMessage(module);
    if (compiled === attempt) compiled = compile();
    end("unloaded");
  });
  return (message) => worker.postMessage(message, typeof message === "string" ? [] : [message]);
}
