import { once } from "node:events";
import { connect, createServer } from "node:net";
import { onTestFinished } from "vitest";

/**
 * Stands between one hub and the test's server until the test ends. `faults.up` and `faults.down` see each chunk with
 * its link, and give what to pass on. Setting `link.mute` silences that link for good, and leaves it open.
 */
export const startProxy = async (url) => {
  const target = new URL(url);
  const links = [];
  const faults = { up: (chunk, _link) => chunk, down: (chunk, _link) => chunk };
  const proxy = createServer({ noDelay: true }, (hub) => {
    const server = connect({ port: Number(target.port), host: target.hostname, noDelay: true });
    const cut = () => {
      hub.destroy();
      server.destroy();
    };
    const link = { mute: false, listens: false, cut };
    links.push(link);
    hub.on("data", (chunk) => {
      link.listens ||= chunk.includes("LISTEN");
      if (!link.mute) server.write(faults.up(chunk, link));
    });
    server.on("data", (chunk) => link.mute || hub.write(faults.down(chunk, link)));
    for (const socket of [hub, server]) socket.on("error", () => {}).on("close", () => link.mute || cut());
  }).listen(0, "127.0.0.1");
  await once(proxy, "listening");
  onTestFinished(() => {
    proxy.close();
    for (const link of links) link.cut();
  });
  return { url: Object.assign(new URL(url), { port: proxy.address().port }).href, links, faults };
};
