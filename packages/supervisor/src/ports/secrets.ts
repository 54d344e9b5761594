import * as Context from "effect/Context";

/** Randomness and hashing, which a simulation replaces with seeded ones. */
export class Secrets extends Context.Service<
  Secrets,
  {
    /** That many unpredictable bytes, in hex. */
    readonly random: (bytes: number) => string;
    /** In hex. */
    readonly sha256: (text: string) => string;
  }
>()("@runwarden/supervisor/Secrets") {}
