// The channel to an engine on the server that the page came from. The static site has another.

/** The WebSocket's code for "try again later". */
const TOO_MANY_SESSIONS = 1013;

/** @type {import("./transport.js").Connect} */
export function connect(session, received, closed) {
  const address = new URL(`engine?session=${session}`, document.baseURI);
  const socket = new WebSocket(address.href.replace(/^http/, "ws"));
  socket.onmessage = ({ data }) => received(data);
  socket.onclose = ({ code }) => closed(code === TOO_MANY_SESSIONS ? "full" : "server");
  return (message) => socket.send(message);
}
