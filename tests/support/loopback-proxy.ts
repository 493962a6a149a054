import { once } from "node:events";
import { type AddressInfo, connect, createServer } from "node:net";

export interface LoopbackProxy extends Disposable {
  server: string;
  /** The method and target of the first request on each connection that was let through. */
  requests: string[];
}

/** An HTTP proxy that demands `login` ("user:password"), and reaches nothing but this machine. */
export async function loopbackProxy(login: string): Promise<LoopbackProxy> {
  const requests: string[] = [];
  const proxy = createServer((client) => {
    client.on("error", () => client.destroy());
    client.once("data", (head) => {
      const [method, target = ""] = head.toString().split(" ");
      const url = URL.parse(method === "CONNECT" ? `http://${target}` : target);
      if (!url || !["127.0.0.1", "localhost"].includes(url.hostname)) return client.destroy();
      if (!head.includes(`Basic ${btoa(login)}`)) {
        return client.end('HTTP/1.1 407 Login\r\nProxy-Authenticate: Basic realm="p"\r\nConnection: close\r\n\r\n');
      }
      requests.push(`${method} ${target}`);
      const upstream = connect(Number(url.port), "127.0.0.1").on("error", () => client.destroy());
      if (method === "CONNECT") client.write("HTTP/1.1 200 OK\r\n\r\n");
      else upstream.write(head);
      return client.pipe(upstream).pipe(client);
    });
  });
  await once(proxy.listen(0, "127.0.0.1"), "listening");
  const { port } = proxy.address() as AddressInfo;
  return { server: `http://127.0.0.1:${port}`, requests, [Symbol.dispose]: () => proxy.close() };
}
