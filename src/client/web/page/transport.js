// What passes between the page and its engines, over a socket or to a worker.

/** @import { Reply } from "./types.js" */

export { default as catalogue } from "./catalogue.js";
export { connect } from "./channel.js";

/** The engine's limits on a command, and on a session's files. */
export const MAX_LINE_BYTES = 8 << 20;
export const MAX_UPLOAD_BYTES = 256 << 20;
const PIECE_BYTES = 4 << 20;

/** @typedef {string | ArrayBuffer} Message A command, or a piece of a file. */

/**
 * Why a channel has closed. The server is out of reach or has too many sessions; or a worker cannot
 * be loaded, has run out of memory or has failed.
 * @typedef {"server" | "full" | "unloaded" | "memory" | "fault"} Loss
 */

/**
 * Calls an engine. Its first reply names the session, and each message gets one closing reply.
 * @callback Connect
 * @param {string} session The one to resume, if it is still there.
 * @param {(json: string) => void} received Hears each reply, as its `line` and its `reply`.
 * @param {(loss: Loss) => void} closed
 * @returns {(message: Message) => void} What sends a message.
 */

/**
 * The messages after which the engine has a file as `upload/N`, each with a line that describes
 * it. Throws if the file cannot be read.
 * @param {number} number
 * @param {Blob} file
 * @returns {AsyncGenerator<[string, Message]>}
 */
export async function* piecesOf(number, file) {
  const name = file instanceof File ? ` ${file.name.replace(/\s+/g, " ")}` : "";
  for (let offset = 0; offset === 0 || offset < file.size; offset += PIECE_BYTES) {
    const heading = `upload ${number} ${offset} ${file.size}${name}`;
    const piece = new Blob([`${heading}\n`, file.slice(offset, offset + PIECE_BYTES)]);
    yield [heading, await piece.arrayBuffer()];
  }
}

/**
 * The file that `save download` gave.
 * @param {Reply<"download">} download
 */
export function fileOf({ hex }) {
  const bytes = new Uint8Array(hex.length / 2).map((_, at) =>
    parseInt(hex.substring(2 * at, 2 * at + 2), 16),
  );
  return new Blob([bytes], { type: "application/octet-stream" });
}
