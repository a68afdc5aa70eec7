import { createServer } from "node:http";
import { connect } from "node:net";
import { pipeline } from "node:stream";
import { listen } from "./wire/listen.ts";

export interface ConnectProxy extends AsyncDisposable {
  /** For `HTTPS_PROXY`. */
  url: string;
  /** Each `CONNECT` that was let through, as `host:port`. */
  tunnels: string[];
  /** The target of every other request. */
  refused: string[];
  close(): Promise<void>;
}

/** A corporate proxy that tunnels to loopback only. With `credentials` (`user:password`) it demands them. */
export async function startProxy({ credentials }: { credentials?: string } = {}): Promise<ConnectProxy> {
  const tunnels: string[] = [];
  const refused: string[] = [];
  const server = createServer((request, response) => {
    refused.push(request.url ?? "");
    response.writeHead(405).end();
  });
  server.on("connect", ({ url: target = "", headers }, client, head) => {
    client.on("error", () => client.destroy());
    const refuse = (answer: string): void => {
      refused.push(target);
      client.end(`HTTP/1.1 ${answer}\r\nConnection: close\r\nContent-Length: 0\r\n\r\n`);
    };
    if (credentials && headers["proxy-authorization"] !== `Basic ${btoa(credentials)}`) {
      return refuse('407 Proxy Authentication Required\r\nProxy-Authenticate: Basic realm="proxy"');
    }
    const port = Number(/^(?:127\.0\.0\.1|localhost):(\d+)$/.exec(target)?.[1]);
    if (!(port <= 65_535)) return refuse("403 Forbidden");
    tunnels.push(target);
    const upstream = connect(port, "127.0.0.1", () => client.write("HTTP/1.1 200 OK\r\n\r\n"));
    upstream.write(head);
    pipeline(client, upstream, client, () => upstream.destroy());
  });
  const { port, close } = await listen(server);
  return { url: `http://127.0.0.1:${port}`, tunnels, refused, close, [Symbol.asyncDispose]: close };
}
