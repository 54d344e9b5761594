/** A TCP proxy between a runner and its hub, which a test can cut or leave half open. */
import { once } from "node:events";
import { connect, createServer } from "node:net";
import { onTestFinished } from "vitest";

export async function linkTo(port) {
  const pairs = new Set();
  let open = true;
  let lost = "";

  const server = createServer((runner) => {
    runner.on("error", () => {});
    if (!open) return runner.destroy();
    const hub = connect(Number(port), "127.0.0.1").on("error", () => {});
    const pair = { runner, hub, silent: false };
    pairs.add(pair);
    runner.on("data", (bytes) => pair.silent || hub.write(bytes));
    hub.on("data", (bytes) => {
      if (pair.silent) lost += bytes;
      else runner.write(bytes);
    });
    runner.on("close", () => pair.silent || hub.end());
    hub.on("close", () => pair.silent || runner.end());
  });
  await once(server.listen(0, "127.0.0.1"), "listening");

  const close = (closing, ends = ["runner", "hub"]) => {
    for (const pair of closing) for (const end of ends) pair[end].destroy();
  };
  onTestFinished(() => {
    server.close();
    close(pairs);
  });

  return {
    url: `http://127.0.0.1:${server.address().port}`,
    /** Closes every connection, and refuses new ones until `mend`. */
    cut() {
      open = false;
      close(pairs);
    },
    /** Refuses new connections until `mend`, and leaves the present ones. */
    refuse() {
      open = false;
    },
    mend() {
      open = true;
    },
    /** The present connections pass nothing more, not even a close. Gives a way to close one end of them. */
    silence() {
      const silenced = [...pairs];
      for (const pair of silenced) pair.silent = true;
      return (end) => close(silenced, [end]);
    },
    /** What the hub wrote into silenced connections. */
    lost: () => lost,
  };
}
