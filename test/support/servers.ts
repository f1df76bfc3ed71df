import { once } from "node:events";
import { createServer } from "node:http";
import { whenDone } from "./cleanup.ts";

/** An HTTP server that answers "dummy" and keeps the addresses that it was asked for. `where` is a loopback address or a socket. */
export async function dummyServer(where = "127.0.0.1") {
  const asked = [];
  const server = createServer(({ url }, response) => {
    asked.push(url);
    response.end("dummy");
  });
  await once(/^[\d.]+$/.test(where) ? server.listen(0, where) : server.listen(where), "listening");
  whenDone(() => {
    server.close();
    server.closeAllConnections();
  });
  const { port } = server.address();
  return { server, asked, port, host: `${where}:${port}`, url: `http://${where}:${port}` };
}
