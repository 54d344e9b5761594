import { once } from "node:events";
import { defineCommand, json, toggle } from "../command-line/command.ts";
import { exitCodes, messageOf } from "../command-line/failure.ts";
import { type Check, makeNarrator } from "../demo/narrator.ts";
import { scenes } from "../demo/scenes.ts";
import { type Stage, setStage, stalledAfterMs } from "../demo/stage.ts";
import { signInLink } from "../hub/address.ts";
import { stopSignal } from "../service/process.ts";
import { type Line, say, show } from "../terminal/output.ts";

interface Played {
  readonly failure: string;
  readonly checks: ReadonlyArray<Check>;
}

const playAll = async (
  stage: Stage,
  print: (lines: Array<Line>) => void,
  stop: AbortSignal,
): Promise<Array<Played>> => {
  const played: Array<Played> = [];
  for (const { failure, play } of scenes) {
    if (stop.aborted) break;
    print([[], [["bold", `${played.length + 1}. ${failure}`]]]);
    const narrator = makeNarrator(print, stop);
    await play(stage, narrator).catch((error: unknown) => {
      if (!stop.aborted) narrator.check("The scene plays to its end.", false, messageOf(error));
    });
    played.push({ failure, checks: narrator.checks });
  }
  return played;
};

export const demoCommand = defineCommand({
  flags: { keep: toggle("Leave the hub and its status page up until Ctrl-C."), json },
  details: "It needs no keys and no network, and works in a temporary folder. It exits 1 if an answer is wrong.",
  run: async ({ flags }, context) => {
    const print = flags.json ? (): void => {} : say;
    const { signal: stop } = stopSignal();
    const undo: Array<() => unknown> = [];
    try {
      const stage = await setStage(context, undo);
      print([
        [`A real hub, store, relay and runners, with scripted agents. A stall takes ${stalledAfterMs / 1000} s here.`],
        [`Watch: ${await signInLink(stage.url, stage.warden)}`],
      ]);
      const played = await playAll(stage, print, stop);
      if (stop.aborted) return exitCodes.interrupted;

      const checks = played.flatMap((scene) => scene.checks);
      const wrong = checks.filter(({ right }) => !right).length;
      const page = flags.keep ? await signInLink(stage.url, stage.warden) : null;
      show(flags.json, { right: wrong === 0, scenes: played, page }, [
        [],
        [
          wrong === 0
            ? ["green", `All ${checks.length} answers were right.`]
            : ["red", `Wrong answers: ${wrong} of ${checks.length}.`],
        ],
        ...(page ? [[`The page stays up until Ctrl-C: ${page}`]] : []),
      ]);
      if (page && !stop.aborted) await once(stop, "abort");
      return wrong === 0 ? exitCodes.ok : exitCodes.error;
    } finally {
      for (const step of undo.reverse()) await step();
    }
  },
});
