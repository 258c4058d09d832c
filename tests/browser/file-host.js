// A file host as plain as any: a folder under a sub-path, with no header but the commonest types.

import { once } from "node:events";
import { readFile } from "node:fs/promises";
import { createServer } from "node:http";
import { extname, join } from "node:path";

const PATH = "/club/games/";
const TYPES = {
  ".html": "text/html",
  ".js": "text/javascript",
  ".css": "text/css",
  ".svg": "image/svg+xml",
};

/** `changed` has files to serve in place of the folder's, and `served` the names asked for. */
export async function startFileHost(folder) {
  const host = { changed: new Map(), served: [] };
  const server = createServer(async (request, response) => {
    const { pathname } = new URL(request.url, host.url);
    const name = pathname.slice(PATH.length) || "index.html";
    try {
      if (!pathname.startsWith(PATH)) throw new Error("not in the folder");
      const body = host.changed.get(name) ?? (await readFile(join(folder, name)));
      host.served.push(name);
      response.setHeader("Content-Type", TYPES[extname(name)] ?? "application/octet-stream");
      response.end(body);
    } catch {
      response.writeHead(404).end();
    }
  });
  await once(server.listen(0, "127.0.0.1"), "listening");
  return Object.assign(host, {
    url: new URL(`http://127.0.0.1:${server.address().port}${PATH}`),
    stop() {
      server.close();
      server.closeAllConnections();
    },
  });
}
