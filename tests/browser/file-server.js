// The plainest host for the static site: a subfolder, no compression and no special headers.

import { once } from "node:events";
import { readFile, stat } from "node:fs/promises";
import { createServer } from "node:http";
import { extname, join } from "node:path";

const SUBFOLDER = "/class/matchbox/";
const TYPES = {
  ".css": "text/css",
  ".html": "text/html",
  ".js": "text/javascript",
  ".svg": "image/svg+xml",
};

/**
 * Serves a folder. `sent` lists the files that went out in full, and `edit` may be replaced to
 * change one on its way, or to withhold it by throwing.
 */
export async function startFileServer(folder) {
  const host = { sent: [], edit: (name, bytes) => bytes };
  const server = createServer(async (request, response) => {
    try {
      const { pathname } = new URL(request.url, host.url);
      if (!pathname.startsWith(SUBFOLDER)) throw new Error("outside the site");
      const name = pathname.slice(SUBFOLDER.length) || "index.html";
      const bytes = host.edit(name, await readFile(join(folder, name)));
      host.sent.push({ name, length: bytes.length });
      response.writeHead(200, {
        "content-type": TYPES[extname(name)] ?? "application/octet-stream",
        "content-length": bytes.length,
        "last-modified": (await stat(join(folder, name))).mtime.toUTCString(),
      });
      response.end(bytes);
    } catch {
      response.writeHead(404).end();
    }
  });
  await once(server.listen(0, "127.0.0.1"), "listening");
  host.url = `http://127.0.0.1:${server.address().port}${SUBFOLDER}`;
  host.stop = () => {
    server.close();
    server.closeAllConnections();
  };
  return host;
}
