// All that the page knows of where its engines run: here, on the server that it came from.
// Another home for them, such as a worker, needs only another file with these exports.

/** @import { Reply } from "./types.js" */

export { default as catalogue } from "./catalogue.js";

/** The server's limits on a command, and on a session's files. */
export const MAX_LINE_BYTES = 8 << 20;
export const MAX_UPLOAD_BYTES = 256 << 20;
const PIECE_BYTES = 4 << 20;
/** The WebSocket's code for "try again later". */
const TOO_MANY_SESSIONS = 1013;

/** @typedef {string | ArrayBuffer} Message A command, or a piece of a file. */

/**
 * Calls an engine. Its first reply names the session, and each message gets one closing reply.
 * @param {string} session The one to resume, if it is still there.
 * @param {(reply: Reply, line: string) => void} received Hears both forms of each reply.
 * @param {(isFull: boolean) => void} closed
 * @returns {(message: Message) => void} What sends a message.
 */
export function connect(session, received, closed) {
  const address = new URL(`engine?session=${session}`, document.baseURI);
  const socket = new WebSocket(address.href.replace(/^http/, "ws"));
  socket.onmessage = ({ data }) => {
    const { line, reply } = JSON.parse(data);
    received(reply, line);
  };
  socket.onclose = ({ code }) => closed(code === TOO_MANY_SESSIONS);
  return (message) => socket.send(message);
}

/**
 * The messages after which the engine has a file as `upload/N`, each with a line that describes
 * it. Throws if the file cannot be read.
 * @param {number} number
 * @param {Blob} file
 * @returns {AsyncGenerator<[string, Message]>}
 */
export async function* piecesOf(number, file) {
  for (let offset = 0; offset === 0 || offset < file.size; offset += PIECE_BYTES) {
    const heading = `upload ${number} ${offset} ${file.size}`;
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
