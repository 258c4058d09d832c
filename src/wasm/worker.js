// Runs the engine in a Web Worker. In `boardline.js` it follows the glue that wasm-bindgen writes.

/** Our own page names its workers so. It sends the compiled module first, and answers questions. */
const IS_TAB = self.name === "boardline-tab";
/** How far the engine may run ahead of our page. */
const MAX_UNREAD_REPLIES = 64;

/**
 * The messages by their numbers. An array's `shift` is slow when it holds a long script.
 * @type {Map<number, unknown>}
 */
const inbox = new Map();
let taken = 0;
/** @type {(value?: unknown) => void} */
let arrived = () => {};
let unread = 0;
let panic = "";

self.onmessage = ({ data }) => {
  const messages = IS_TAB || typeof data !== "string" ? [data] : data.split(/[\r\n]/);
  for (const message of messages) inbox.set(taken + inbox.size, message);
  arrived();
};

function takeMessage() {
  const message = inbox.get(taken);
  inbox.delete(taken);
  taken += 1;
  return message;
}

/** @type {Exports} */
let engine;
let savedStack = 0;
/**
 * What the engine is suspended for, and then the answer.
 * @type {unknown}
 */
let awaited;
let isSuspended = false;

/**
 * Lets the engine call an asynchronous function as if it were a plain one. It calls twice: to
 * unwind its stack, and again when it has rewound it.
 * @template {unknown[]} Arguments
 * @param {(...values: Arguments) => Promise<unknown>} work
 */
function suspending(work) {
  return (/** @type {Arguments} */ ...values) => {
    isSuspended = !isSuspended;
    if (!isSuspended) {
      engine.asyncify_stop_rewind();
      return awaited;
    }
    awaited = work(...values);
    engine.asyncify_start_unwind(savedStack);
    return undefined;
  };
}

/**
 * Runs the engine until it ends.
 * @param {() => void} serve
 */
async function drive(serve) {
  serve();
  while (isSuspended) {
    engine.asyncify_stop_unwind();
    awaited = await awaited;
    engine.asyncify_start_rewind(savedStack);
    serve();
  }
}

const nextMessage = () => new Promise((resolve) => (arrived = resolve));

// A timer would do, but browsers hold each back for 4 ms, and longer in a hidden tab.
const turns = new MessageChannel();
function nextTurn() {
  turns.port2.postMessage(undefined);
  return new Promise((resolve) => (turns.port1.onmessage = resolve));
}

/**
 * The page answers once it has read all that came before.
 * @param {Question} question
 */
function ask(question) {
  const { port1, port2 } = new MessageChannel();
  postMessage(question, [port2]);
  unread = 0;
  return new Promise((resolve) => {
    port1.onmessage = ({ data }) => {
      port1.close();
      resolve(data);
    };
  });
}

/**
 * A message that is no text: a file, and the settings of its `import`.
 * @param {any} message
 * @returns {{ bytes: unknown, settings?: unknown }}
 */
const fileIn = (message) => (message?.bytes && !isBytes(message) ? message : { bytes: message });

/**
 * @param {unknown} value
 * @returns {value is BlobPart}
 */
const isBytes = (value) =>
  value instanceof ArrayBuffer || value instanceof Blob || ArrayBuffer.isView(value);

/** What `host.rs` calls. */
/* exported host */
const host = {
  awaitMessage: suspending(nextMessage),
  awaitTurn: suspending(() => (unread > MAX_UNREAD_REPLIES ? ask({ type: "turn" }) : nextTurn())),
  awaitScores: suspending(() => ask({ type: "scores" })),
  awaitStoredScores: suspending((/** @type {string} */ json) => ask({ type: "store", json })),
  awaitScoresSetAside: suspending(() => ask({ type: "set-aside" })),

  hasMessage: () => inbox.size > 0,

  peekText() {
    const message = inbox.get(taken);
    if (typeof message === "string") return message;
    const file = fileIn(message);
    const settings = file.settings ?? "";
    return isBytes(file.bytes) && typeof settings === "string" ? `import ${settings}` : undefined;
  },

  takeBytes() {
    const { bytes } = fileIn(takeMessage());
    if (!isBytes(bytes)) return undefined;
    try {
      return new Uint8Array(new FileReaderSync().readAsArrayBuffer(new Blob([bytes])));
    } catch {
      // A file that has gone since it was chosen is refused as an empty one, and the game stays.
      return new Uint8Array();
    }
  },

  /** @param {string} line */
  post(line) {
    if (IS_TAB) unread += 1;
    postMessage(line);
  },

  /** @param {string} message */
  notePanic(message) {
    panic = message;
  },
};

async function compiled() {
  if (IS_TAB) return nextMessage().then(() => /** @type {WebAssembly.Module} */ (takeMessage()));
  const response = await fetch(new URL("boardline.wasm", location.href));
  if (!response.ok) throw new Error(`cannot fetch ${response.url}: ${response.status}`);
  // Compiling from the stream would need the host to know the file's type.
  return WebAssembly.compile(await response.arrayBuffer());
}

async function run() {
  engine = await wasm_bindgen({ module_or_path: await compiled() });
  savedStack = engine.reserve_saved_stack();
  const isJson = new URLSearchParams(location.search).has("json");
  await drive(() => (IS_TAB ? engine.serve_tab() : engine.serve_lines(Number(isJson))));
  close();
}

run().catch((error) => {
  // Rust aborts with no panic when it is refused memory.
  const isMemory = engine
    ? !panic && error instanceof WebAssembly.RuntimeError && /unreachable/i.test(error.message)
    : error instanceof RangeError;
  if (IS_TAB && isMemory) return void ask({ type: "memory" });
  reportError(new Error(`boardline: ${isMemory ? "out of memory" : panic || error}`));
});
