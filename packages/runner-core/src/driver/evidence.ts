/** A run's evidence: what its work folder shows, what its engine reported, and what it had before it was last woken. */
import { Evidence as EvidenceSchema } from "@runwarden/work-report";
import { evidenceLimits } from "@runwarden/work-report/internal";
import { type ChangedFile, cleanText, type Evidence } from "@runwarden/work-report/plain";
import * as Effect from "effect/Effect";
import * as Schema from "effect/Schema";
import type { Engine } from "../engine.ts";
import { causeOf } from "../wording.ts";
import { callEngine } from "./context.ts";
import type { Ending, RunState } from "./run-state.ts";

const isEvidence = Schema.is(EvidenceSchema);
export const gatherWithinMs = 25_000;

export const evidenceLine = (text: string): string => cleanText(text, evidenceLimits.lineCharacters);

const notRead = (why: string): Evidence => ({ folderRead: false, whyNotRead: evidenceLine(why) });

/** Only the runner may speak of the check. */
const ofFolder = (found: Evidence): Evidence => {
  if (!isEvidence(found)) return notRead("what the engine gathered is not within evidenceLimits");
  const { check: _check, ...folder } = found;
  return folder;
};

/** Returns the wait for the baseline. One that comes too late may hold the run's own changes, and is not used. */
export const beginGathering = (engine: Engine, run: RunState): Effect.Effect<void> => {
  const gather = engine.gather?.bind(engine);
  if (!gather || run.gathered) return Effect.void;
  const begun = (async () => {
    const gathering = await gather({ run: run.id, afterCrash: run.result().firstLookDue === true });
    run.gatheredFromStart = gathering.fromBeforeCrash;
    return gathering;
  })();
  let whyLate: string | undefined;
  let found: Promise<Evidence> | undefined;
  run.gathered = () => {
    found ??= begun
      .then((gathering) => gathering.finish())
      .then((evidence) => (whyLate === undefined ? ofFolder(evidence) : notRead(whyLate)))
      .catch((error) => notRead(causeOf(error)));
    return found;
  };
  const settled = begun.catch(() => undefined);
  return callEngine(() => settled, gatherWithinMs).pipe(
    Effect.match({
      onFailure: (why) => {
        whyLate = why;
      },
      onSuccess: () => {},
    }),
  );
};

export const finishGathering = ({ gathered }: RunState, withinMs: number): Effect.Effect<Evidence> =>
  gathered ? Effect.catch(callEngine(gathered, withinMs), (why) => Effect.succeed(notRead(why))) : Effect.succeed({});

const sum = (...counts: ReadonlyArray<number | undefined>): number =>
  counts.reduce<number>((total, count) => total + (count ?? 0), 0);

const joinFiles = (files: ReadonlyArray<ChangedFile>): ReadonlyArray<ChangedFile> => {
  const byPath = new Map<string, ChangedFile>();
  for (const { path, added, removed } of files) {
    const before = byPath.get(path) ?? { added: 0, removed: 0 };
    const isCounted = before.added !== undefined && added !== undefined;
    const lines = isCounted && { added: sum(before.added, added), removed: sum(before.removed, removed) };
    byPath.set(path, { path, ...lines });
  }
  return [...byPath.values()];
};

/** What changed in the folder while the run waited, such as a peer's work, is in neither part. */
const joinChanges = (earlier: Evidence, later: Evidence): Evidence => {
  const commits = [...(later.commits ?? []), ...(earlier.commits ?? [])];
  const files = joinFiles([...(earlier.files ?? []), ...(later.files ?? [])]);
  const moreCommits = sum(earlier.moreCommits, later.moreCommits, Math.max(0, commits.length - evidenceLimits.commits));
  const moreFiles = sum(earlier.moreFiles, later.moreFiles, Math.max(0, files.length - evidenceLimits.files));
  const stillUncommitted = later.headAfter === earlier.headAfter ? earlier.uncommitted : 0;
  return {
    folderRead: true,
    ...(earlier.headBefore !== undefined && { headBefore: earlier.headBefore }),
    ...(later.headAfter !== undefined && { headAfter: later.headAfter }),
    commits: commits.slice(0, evidenceLimits.commits),
    files: files.slice(0, evidenceLimits.files),
    ...(moreCommits > 0 && { moreCommits }),
    ...(moreFiles > 0 && { moreFiles }),
    uncommitted: Math.max(stillUncommitted ?? 0, later.uncommitted ?? 0),
  };
};

/** Half a list of changes would pass for the whole, so a folder that was unread for either part is unread. */
const folderEvidence = (earlier: Evidence, later: Evidence): Evidence => {
  if (earlier.folderRead === undefined || later.folderRead === undefined) return later;
  const unread = [earlier, later].find(({ folderRead }) => !folderRead);
  const changes = unread ? notRead(unread.whyNotRead ?? "") : joinChanges(earlier, later);
  return earlier.sharedFolder || later.sharedFolder ? { ...changes, sharedFolder: true } : changes;
};

const toolEvidence = (engine: Engine, { log }: RunState, earlier: Evidence): Evidence => {
  const reportsTools = log.toolCalls > 0 || (engine.streams && engine.input !== "objective");
  // A crash took the counts of an earlier part with it.
  const countsAreLost = earlier.folderRead !== undefined && earlier.toolCalls === undefined && engine.input === "turns";
  if ((!reportsTools && earlier.toolCalls === undefined) || countsAreLost) return {};
  return {
    toolCalls: sum(earlier.toolCalls, log.toolCalls),
    commandsRun: sum(earlier.commandsRun, log.commandsRun),
    commandsFailed: sum(earlier.commandsFailed, log.commandsFailed),
  };
};

const namesOf = (names: Iterable<string>): ReadonlyArray<string> =>
  [...names].slice(0, evidenceLimits.names).map(evidenceLine);

/** A check that did not decide the ending is `stopped`, whatever it last found. */
export const evidenceOf = (engine: Engine, run: RunState, ending: Ending, folder: Evidence): Evidence => {
  const earlier = run.result().evidence ?? {};
  const [deniedTools, leftRunning] = [namesOf(run.log.deniedTools), namesOf(ending.stillRunning ?? [])];
  const lastCheck = run.lastCheck ?? earlier.check;
  const check = ending.check ?? (lastCheck && { ...lastCheck, ended: "stopped" as const });
  return {
    ...(run.gatheredFromStart ? folder : folderEvidence(earlier, folder)),
    ...toolEvidence(engine, run, earlier),
    ...(deniedTools.length > 0 && { deniedTools }),
    ...(leftRunning.length > 0 && { leftRunning }),
    ...(check && { check }),
  };
};

/** A run that is woken has another turn ahead of it, so the hub must not keep a check that passed before it. */
export const withdrawPassedCheck = (run: RunState): void => {
  const earlier = run.result().evidence;
  if (earlier?.check?.ended !== "passed") return;
  const evidence: Evidence = { ...earlier, check: { ...earlier.check, ended: "stopped" } };
  run.report({ type: "evidence", run: run.id, evidence });
  run.remember({ evidence });
};
