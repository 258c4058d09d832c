// The line to one of this tab's engines. It calls again by itself whenever the line drops.

/** @import { Keyword, Reply } from "./types.js" */
/** @import { Loss, Message } from "./transport.js" */

import { tab } from "./memory.js";
import { MAX_LINE_BYTES, connect, piecesOf } from "./transport.js";
import { say } from "./words.js";

/** A typed `auto all` can reply without end, and only the first and the latest replies are of use. */
const MAX_KEPT_REPLIES = 20_000;
const RETRY_MS = 1000;
/** An engine that crashes again and again is started less and less often. */
const MAX_RETRY_MS = 60_000;

/** The replies to one command. */
export class Answer {
  /** @type {Reply[]} */
  replies = [];
  /** Whether the person typed the command, and so speaks the protocol. */
  isTyped = false;

  /**
   * @template {Keyword} Type
   * @param {Type} type
   */
  all(type) {
    const found = /** @type {unknown} */ (this.replies.filter((reply) => reply.type === type));
    return /** @type {Reply<Type>[]} */ (found);
  }

  /**
   * @template {Keyword} Type
   * @param {Type} type
   */
  last(type) {
    return this.all(type).at(-1);
  }

  get error() {
    return this.last("error");
  }

  /** @param {Answer} next The answer to a further command. */
  append(next) {
    this.replies = this.replies.concat(next.replies);
    this.isTyped = next.isTyped;
  }

  /**
   * A failure of the page's own.
   * @param {import("./types.js").PageFailure} code
   * @param {string} message
   */
  static failure(code, message) {
    const answer = new Answer();
    answer.replies.push({ type: "error", code, message, reason: message });
    return answer;
  }
}

const offline = () => Answer.failure("offline", say("engine-lost"));

/**
 * Whether an engine ended by its own work, which could end the next one too.
 * @param {Loss} loss
 */
export const isCrash = (loss) => loss === "memory" || loss === "fault";

/**
 * Who wants a command: the person's keyboard, one of their actions, or the page's drawing.
 * @typedef {"typed" | "action" | "query"} Origin
 */

/**
 * @typedef {object} Extras
 * @property {Pending["onReply"]} [onReply] Hears each reply as it comes.
 * @property {Blob} [file] Goes first, for the command to read as `upload/0` or as `pasted`.
 * @property {Origin} [origin]
 */

/**
 * @typedef {object} Listener
 * @property {(isResumed: boolean) => void} opened
 * @property {(loss: Loss) => void} [closed]
 * @property {(line: string, origin: Origin) => void} [sent]
 * @property {(reply: Reply, line: string) => void} [received]
 */

/**
 * @typedef {object} Pending
 * @property {Answer} answer
 * @property {(answer: Answer) => void} resolve
 * @property {(reply: Reply) => void} [onReply]
 */

export class Link {
  /** @type {((message: Message) => void) | undefined} */
  #post;
  /** @type {Pending[]} */
  #pending = [];
  #patience = RETRY_MS;
  #role;
  #listener;

  /**
   * @param {keyof typeof tab.sessions} role
   * @param {Listener} listener
   */
  constructor(role, listener) {
    this.#role = role;
    this.#listener = listener;
  }

  get isOpen() {
    return this.#post !== undefined;
  }

  connect() {
    const calledAt = performance.now();
    const post = connect(
      tab.sessions[this.#role],
      (json) => {
        /** @type {{ reply: Reply, line: string }} */
        const { reply, line } = JSON.parse(json);
        if (reply.type !== "session") return this.#receive(reply, line);
        this.#post = post;
        tab.sessions[this.#role] = reply.id;
        tab.keep();
        this.#listener.opened(reply.resumed);
      },
      (loss) => {
        this.#post = undefined;
        const lost = () =>
          isCrash(loss) ? Answer.failure("crashed", say(`loss.${loss}`)) : offline();
        for (const { resolve } of this.#pending.splice(0)) resolve(lost());
        this.#listener.closed?.(loss);
        const isAgain = isCrash(loss) && performance.now() - calledAt < RETRY_MS;
        this.#patience = isAgain ? Math.min(2 * this.#patience, MAX_RETRY_MS) : RETRY_MS;
        setTimeout(() => this.connect(), this.#patience);
      },
    );
  }

  /**
   * Never rejects: a lost connection is an `error` reply like any other.
   * @param {string} line
   * @param {Extras} [extras]
   * @returns {Promise<Answer>}
   */
  async send(line, { file, ...extras } = {}) {
    if (new Blob([line]).size > MAX_LINE_BYTES)
      return Answer.failure("too-long", say("too-long", { mib: MAX_LINE_BYTES >> 20 }));
    const uploaded = file && (await this.upload(0, file));
    return uploaded?.error ? uploaded : this.#deliver(line, line, extras);
  }

  /**
   * Hands the engine a file, as `upload/N`. File 1 drops all later ones.
   * @param {number} number
   * @param {Blob} file
   * @param {() => boolean} [isWanted] Whether to go on with it.
   */
  async upload(number, file, isWanted = () => true) {
    let answer = new Answer();
    try {
      for await (const [line, piece] of piecesOf(number, file)) {
        if (answer.error || !isWanted()) break;
        answer = await this.#deliver(line, piece, { origin: "query" });
      }
      return answer;
    } catch {
      const name = file instanceof File ? file.name : "";
      return Answer.failure("io", say("unreadable-file", { name }));
    }
  }

  /**
   * Sends what the page needs to know in order to draw, and the person did not ask for.
   * @param {string} line
   * @param {Pending["onReply"]} [onReply]
   */
  ask(line, onReply) {
    return this.send(line, { origin: "query", onReply });
  }

  /**
   * @param {string} line What the message is shown as.
   * @param {Message} message
   * @param {Extras} extras
   * @returns {Promise<Answer>}
   */
  async #deliver(line, message, { onReply, origin = "action" }) {
    if (!this.#post) return offline();
    this.#listener.sent?.(line, origin);
    this.#post(message);
    const answer = Object.assign(new Answer(), { isTyped: origin === "typed" });
    return new Promise((resolve) => this.#pending.push({ answer, resolve, onReply }));
  }

  /**
   * @param {Reply} reply
   * @param {string} line
   */
  #receive(reply, line) {
    this.#listener.received?.(reply, line);
    const { answer, resolve, onReply } = this.#pending[0];
    if (answer.replies.push(reply) > MAX_KEPT_REPLIES)
      answer.replies.splice(1, MAX_KEPT_REPLIES / 2);
    if (reply.type === "ok" || reply.type === "error") {
      this.#pending.shift();
      resolve(answer);
    } else {
      onReply?.(reply);
    }
  }
}
