// A socket to one of this tab's engines. It calls again by itself whenever the line drops.

/** @import { Replies, Reply } from "./protocol.js" */

import { tab } from "./memory.js";
import { say } from "./words.js";

/** The server's limit. */
export const MAX_MESSAGE_BYTES = 8 << 20;
/** A typed `auto all` can reply without end, and only the latest replies are of use. */
const MAX_KEPT_REPLIES = 20_000;
const RETRY_MS = 1000;

/** The replies to one command. */
export class Answer {
  /** @type {Reply[]} */
  replies = [];

  /**
   * @template {keyof Replies} Type
   * @param {Type} type
   */
  all(type) {
    const found = /** @type {unknown} */ (this.replies.filter((reply) => reply.type === type));
    return /** @type {Reply<Type>[]} */ (found);
  }

  /**
   * @template {keyof Replies} Type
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
  }

  /**
   * @param {string} code
   * @param {string} message
   */
  static failure(code, message) {
    const answer = new Answer();
    answer.replies.push({ type: "error", code, message, source: "" });
    return answer;
  }
}

const offline = () => Answer.failure("offline", say("engine-lost"));

/**
 * Who wants a command: the person's keyboard, one of their actions, or the page's drawing.
 * @typedef {"typed" | "action" | "query"} Origin
 */

/**
 * @typedef {object} Extras
 * @property {Pending["onReply"]} [onReply] Hears each reply as it comes.
 * @property {Uint8Array<ArrayBuffer>} [upload] Goes in place of the line that describes it.
 * @property {Origin} [origin]
 */

/**
 * @typedef {object} Listener
 * @property {(isResumed: boolean) => void} opened
 * @property {(code: number) => void} [closed]
 * @property {(line: string, origin: Origin) => void} [sent]
 * @property {(reply: Reply) => void} [received]
 */

/**
 * @typedef {object} Pending
 * @property {Answer} answer
 * @property {(answer: Answer) => void} resolve
 * @property {(reply: Reply) => void} [onReply]
 */

export class Link {
  /** @type {WebSocket | undefined} */
  #socket;
  /** @type {Pending[]} */
  #pending = [];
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
    return this.#socket !== undefined;
  }

  connect() {
    const session = tab.sessions[this.#role];
    const socket = new WebSocket(`ws://${location.host}/engine?session=${session}`);
    socket.onmessage = ({ data }) => {
      const { line, reply } = JSON.parse(data);
      this.#receive(socket, { ...reply, source: line });
    };
    socket.onclose = ({ code }) => {
      this.#socket = undefined;
      for (const { resolve } of this.#pending.splice(0)) resolve(offline());
      this.#listener.closed?.(code);
      setTimeout(() => this.connect(), RETRY_MS);
    };
  }

  /**
   * Never rejects: a lost connection is an `error` reply like any other.
   * @param {string} line
   * @param {Extras} [extras]
   * @returns {Promise<Answer>}
   */
  async send(line, { onReply, upload, origin = "action" } = {}) {
    const socket = this.#socket;
    if (!socket) return offline();
    if ((upload ?? new TextEncoder().encode(line)).length > MAX_MESSAGE_BYTES) {
      return Answer.failure("too-long", say("too-long", { mib: MAX_MESSAGE_BYTES >> 20 }));
    }
    this.#listener.sent?.(line, origin);
    socket.send(upload ?? line);
    return new Promise((resolve) => this.#pending.push({ answer: new Answer(), resolve, onReply }));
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
   * @param {WebSocket} socket
   * @param {Reply} reply
   */
  #receive(socket, reply) {
    if (reply.type === "session") {
      this.#socket = socket;
      tab.sessions[this.#role] = reply.id;
      tab.keep();
      this.#listener.opened(reply.resumed);
      return;
    }
    this.#listener.received?.(reply);
    const { answer, resolve, onReply } = this.#pending[0];
    if (answer.replies.push(reply) > MAX_KEPT_REPLIES)
      answer.replies.splice(0, MAX_KEPT_REPLIES / 2);
    if (reply.type === "ok" || reply.type === "error") {
      this.#pending.shift();
      resolve(answer);
    } else {
      onReply?.(reply);
    }
  }
}
