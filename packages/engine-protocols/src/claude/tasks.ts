/** Claude Code's tasks. A sub-agent in the background is live work; a command there is only left running. */
import type { Events } from "../stream/events.ts";
import { type Fields, fields, list, text } from "../stream/json.ts";
import type { Operations } from "../stream/operations.ts";

interface Task {
  readonly subject: string;
  readonly isAgent: boolean;
  readonly background: boolean;
  /** Housekeeping, or a watcher. */
  readonly ambient: boolean;
}

export interface Tasks {
  /** `command` is that of the tool call which started the task. */
  readonly started: (line: Fields, command: string | undefined) => Events;
  readonly updated: (line: Fields) => Events;
  readonly ended: (line: Fields) => Events;
  /** The whole set of background tasks. One can leave it with no other notice. */
  readonly listed: (line: Fields) => Events;
  readonly isLive: (id: string) => boolean;
  readonly hasLiveWork: () => boolean;
  readonly stillRunning: () => ReadonlyArray<string>;
}

/** A teammate is not among them, because it stays a task while it is idle. */
const agentTypes: ReadonlyArray<unknown> = ["local_agent", "remote_agent", "local_workflow"];
const over: ReadonlyArray<unknown> = ["completed", "failed", "killed", "stopped", "paused"];

const isRunningAlone = ({ background, ambient }: Task): boolean => background && !ambient;

const taskIn = (line: Fields, command?: string): Task => ({
  subject: command ?? text(line.description) ?? "a background task",
  isAgent: agentTypes.includes(line.task_type),
  background: line.is_backgrounded === true,
  ambient: line.ambient === true || line.skip_transcript === true,
});

const idIn = (line: Fields): string => text(line.task_id) ?? "";

/** A background command is no operation: a dev server's would hide every stall for as long as it ran. */
export const makeTasks = (operations: Operations): Tasks => {
  const tasks = new Map<string, Task>();
  let live = new Map<string, Task>();

  const announce = (): Events => {
    const before = live;
    live = new Map([...tasks].filter(([, task]) => task.isAgent && isRunningAlone(task)));
    const changes = [
      ...[...before.keys()].flatMap((id) => (live.has(id) ? [] : operations.end(id))),
      ...[...live].flatMap(([id, { subject }]) => operations.start(id, "sub-agent", { detail: subject })),
    ];
    if (changes.length === 0) return [];
    return [...changes, { type: "live_work", names: [...live.values()].map(({ subject }) => subject) }];
  };

  const ended: Tasks["ended"] = (line) => {
    tasks.delete(idIn(line));
    return announce();
  };

  return {
    started: (line, command) => {
      const task = taskIn(line, command);
      tasks.set(idIn(line), { ...task, background: task.background || tasks.get(idIn(line))?.background === true });
      return announce();
    },
    updated: (line) => {
      const { status, is_backgrounded } = fields(line.patch);
      if (over.includes(status)) return ended(line);
      const task = tasks.get(idIn(line));
      if (task && is_backgrounded === true) tasks.set(idIn(line), { ...task, background: true });
      return announce();
    },
    ended,
    listed: (line) => {
      const known = new Map(tasks);
      for (const [id, { background }] of known) if (background) tasks.delete(id);
      for (const entry of list(line.tasks).map(fields)) {
        tasks.set(idIn(entry), { ...taskIn(entry, known.get(idIn(entry))?.subject), background: true });
      }
      return announce();
    },
    isLive: (id) => live.has(id),
    hasLiveWork: () => live.size > 0,
    stillRunning: () => [...tasks.values()].filter(isRunningAlone).map(({ subject }) => subject),
  };
};
