import type { Hub } from "../instance.ts";
import { githubTools } from "./github-tools.ts";
import { inboxTools } from "./inbox.ts";
import { reportProgress } from "./report-progress.ts";
import { statusTools } from "./status-tools.ts";
import { steeringTools } from "./steering-tools.ts";
import type { Tool } from "./tool.ts";

const ownTools: ReadonlyArray<Tool> = [...statusTools, ...steeringTools, ...inboxTools, reportProgress, ...githubTools];

export const toolsOf = ({ settings }: Hub): ReadonlyArray<Tool> => [...ownTools, ...settings.tools];
