/** An agent's work folder: the branch that it is on, and the evidence of each run in it. */
import { realpath } from "node:fs/promises";
import { join } from "node:path";
import type { Engine, GatherFor, Gathering } from "@runwarden/runner-core";
import { evidenceLimits } from "@runwarden/work-report/internal";
import { cleanText, type Evidence } from "@runwarden/work-report/plain";
import type { AgentConfig } from "../agent-config.ts";
import type { Launcher } from "../launch.ts";
import { causeOf } from "../thrown.ts";
import { shellCheck } from "./check.ts";
import { type Environment, git, gitIfAny } from "./git.ts";
import { changesSince, takeBaseline } from "./repository-changes.ts";
import { keepBaseline, newScratch, removeScratch, takeUpScratch } from "./scratch.ts";

interface WorkFolder {
  readonly dir: string;
  readonly env: Environment;
  /** Where the agent's scratch folders are. */
  readonly scratchIn: string;
}

interface Visit {
  /** The root of the repository, or else the folder itself. */
  readonly place: string;
  shared: boolean;
}

const lookWithinMs = 20_000;
const rememberBranchMs = 15_000;

/** The open runs of every runner in this process. */
const visits = new Set<Visit>();

const enter = (place: string): Visit => {
  const visit = { place, shared: false };
  for (const other of visits) {
    if (other.place !== place) continue;
    other.shared = true;
    visit.shared = true;
  }
  visits.add(visit);
  return visit;
};

const notRead = (cause: unknown): Evidence => ({
  folderRead: false,
  whyNotRead: cleanText(causeOf(cause), evidenceLimits.lineCharacters),
});

/** Notes how the folder stands before a run. Neither this nor `finish` rejects: the evidence says what went wrong. */
export const gatherIn = async (
  { dir, env, scratchIn }: WorkFolder,
  { run, afterCrash }: GatherFor,
): Promise<Gathering> => {
  const signal = AbortSignal.timeout(lookWithinMs);
  let place = await realpath(dir).catch(() => dir);
  let scratch: string | undefined;
  let compare: (signal: AbortSignal) => Promise<Evidence>;
  let visit: Visit | undefined;
  let fromBeforeCrash = false;
  try {
    const root = await git(["rev-parse", "--show-toplevel"], { cwd: dir, env, signal });
    const ignored = root !== place && (await gitIfAny(["check-ignore", "."], { cwd: dir, env, signal }));
    if (ignored) throw new Error(`the repository in ${root} ignores this folder`);
    place = root;
    visit = enter(place);
    const earlier = afterCrash ? await takeUpScratch(scratchIn, { run, root }) : undefined;
    fromBeforeCrash = earlier !== undefined;
    scratch = earlier?.scratch ?? (await newScratch(scratchIn));
    const repository = { root, env, scratch };
    const baseline = earlier?.baseline ?? (await takeBaseline(repository, signal));
    if (!earlier) await keepBaseline(scratch, { run, root }, baseline);
    compare = (signal) => changesSince(baseline, repository, signal);
  } catch (cause) {
    compare = () => Promise.reject(cause);
  }
  const stay = visit ?? enter(place);
  return {
    fromBeforeCrash,
    finish: async () => {
      const changes = await compare(AbortSignal.timeout(lookWithinMs)).catch(notRead);
      visits.delete(stay);
      if (scratch) await removeScratch(scratch);
      return stay.shared ? { ...changes, sharedFolder: true } : changes;
    },
  };
};

/**
 * Gives an engine its evidence, its check, and a readiness that names its folder and branch. The engine is not
 * copied, since `streams` may be a getter.
 */
export const inWorkFolder = (engine: Engine, config: AgentConfig, launcher: Launcher): Engine => {
  const { dir } = config;
  const env = launcher.environment(config);
  const engineReadiness = engine.readiness?.bind(engine);
  let seen: { readonly at: number; readonly branch: Promise<string> } | undefined;

  const currentBranch = (): Promise<string> => {
    if (!seen || performance.now() - seen.at > rememberBranchMs) {
      const branch = gitIfAny(["branch", "--show-current"], { cwd: dir, env, signal: AbortSignal.timeout(2_000) });
      seen = { at: performance.now(), branch };
    }
    return seen.branch;
  };

  const check = engine.input === "terminal" ? undefined : shellCheck(config, launcher);
  return Object.assign(engine, check && { check }, {
    gather: (wanted: GatherFor) =>
      gatherIn({ dir, env, scratchIn: join(launcher.home, "evidence", config.name) }, wanted),
    readiness: async () => {
      const [own, branch] = await Promise.all([engineReadiness?.(), currentBranch()]);
      return { engineState: "ready" as const, ...own, folder: dir, ...(branch && { branch }) };
    },
  });
};
