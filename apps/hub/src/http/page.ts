/** The status page's own files. They hold no data, so they need no token. */
import * as Effect from "effect/Effect";
import type { HttpRouter } from "effect/http/HttpRouter";
import * as HttpServerResponse from "effect/http/HttpServerResponse";
import * as Layer from "effect/Layer";
import { addRoute } from "./route.ts";

const served = [
  ["/", "index.html", "text/html"],
  ["/page.js", "page.js", "text/javascript"],
  ["/style.css", "style.css", "text/css"],
  ["/icon.svg", "icon.svg", "image/svg+xml"],
] as const;

const headers = {
  "content-security-policy": [
    "default-src 'none'",
    ...["script", "style", "img", "connect"].map((kind) => `${kind}-src 'self'`),
    "base-uri 'none'",
    "form-action 'none'",
    "frame-ancestors 'none'",
    "require-trusted-types-for 'script'",
    "trusted-types 'none'",
  ].join("; "),
  // Under `no-referrer`, some browsers send the page's own writes with `Origin: null`, which the hub refuses.
  "referrer-policy": "same-origin",
  "cross-origin-opener-policy": "same-origin",
  "cross-origin-resource-policy": "same-origin",
};

/** The build replaces that module with its result. */
const load = Effect.promise(async () => (await import("../../page-files.js")).pageFiles());

export const pageRoutes: Layer.Layer<never, never, HttpRouter> = Layer.effectDiscard(
  Effect.gen(function* () {
    const files = yield* Effect.cached(Effect.uninterruptible(load));
    for (const [path, name, type] of served) {
      const options = { contentType: `${type}; charset=utf-8`, headers };
      yield* addRoute("GET", path, () => Effect.map(files, (all) => HttpServerResponse.text(all[name] ?? "", options)));
    }
  }),
);
