import { isDeepStrictEqual } from "node:util";
import { type Fields, fields } from "../stdio/json.ts";

/** Gives a request's result, or rejects with Codex's reason. */
type Demand = (method: string, params: Fields) => Promise<Fields>;

const permissionsOf = (opened: Fields): ReadonlyArray<unknown> => [
  opened.sandbox,
  opened.approvalPolicy,
  opened.approvalsReviewer,
  opened.activePermissionProfile,
];

/**
 * Starts or resumes a thread, and gives its id. A resumed thread keeps the permissions that it began with, however the
 * owner has tightened them since, so it is taken only if a new one would have the same.
 */
export const openThread = async (demand: Demand, settings: Fields, resume: string | undefined): Promise<unknown> => {
  if (resume === undefined) return fields((await demand("thread/start", settings)).thread).id;
  const sample = await demand("thread/start", { ...settings, ephemeral: true });
  await demand("thread/unsubscribe", { threadId: fields(sample.thread).id });
  const resumed = await demand("thread/resume", { ...settings, threadId: resume, excludeTurns: true });
  if (isDeepStrictEqual(permissionsOf(resumed), permissionsOf(sample))) return fields(resumed.thread).id;
  throw new Error("Codex's permission settings have changed, and the earlier conversation would keep the old ones.");
};
