/** The hub's optional ports, from plain options. One that is left out is taken from the host's own Layers, if any. */
import { GitHubOptions, layerGitHub } from "@runwarden/github";
import type { Failure } from "@runwarden/supervisor";
import * as Effect from "effect/Effect";
import * as Layer from "effect/Layer";
import * as Schema from "effect/Schema";
import * as SchemaIssue from "effect/SchemaIssue";
import { invalid, withoutUndefined } from "./decode.ts";
import { layerNotifier } from "./notify/notifier.ts";
import { type NotifyCallback, NotifyTarget } from "./notify/options.ts";

export interface ConnectorOptions {
  /** Without it, filings are kept until a hub has it. */
  readonly github?: GitHubOptions | undefined;
  /** Told of each new mark, and once more if it stays open. */
  readonly notify?: NotifyTarget | NotifyCallback | undefined;
}

const explain = SchemaIssue.makeFormatterStandardSchemaV1({
  leafHook: (issue) => (issue._tag === "UnexpectedKey" ? "unknown key" : SchemaIssue.defaultLeafHook(issue)),
});

const Options = Schema.Struct({ github: Schema.optionalKey(GitHubOptions), notify: Schema.optionalKey(NotifyTarget) });

/** Unlike other refusals, this one never repeats what it was given, which may be a secret. */
const decode = (given: unknown): Effect.Effect<typeof Options.Type, Failure> =>
  Effect.mapError(Schema.decodeUnknownEffect(Options, { onExcessProperty: "error" })(given), ({ issue }) => {
    const [first] = explain(issue).issues;
    return invalid(`Invalid option: ${first?.path?.join(".")}: ${first?.message}`);
  });

export const planConnectors = Effect.fnUntraced(function* (
  options: ConnectorOptions,
): Effect.fn.Return<Layer.Layer<never>, Failure> {
  const callback = typeof options.notify === "function" ? options.notify : undefined;
  const given = { github: options.github, notify: callback ? undefined : options.notify };
  const { github, notify = callback } = yield* decode(withoutUndefined(given));
  // Built now, so that a bad key is refused before a port or a database is opened. It holds no resource.
  const tracker = github && (yield* Effect.scoped(Layer.build(layerGitHub(github))));
  return Layer.merge(
    tracker ? Layer.succeedContext(tracker) : Layer.empty,
    notify ? layerNotifier(notify) : Layer.empty,
  );
});
