/**
 * What git printed about a repository before and after a run, as evidence. The runner asks git; this only reads.
 *
 * A file's name need not be UTF-8, so git's output comes here as Latin-1, one character a byte, and a path stays in
 * that form until it is shown.
 */
import { cleanText } from "./agent-text.ts";
import { keepEnds } from "./cut.ts";
import { type ChangedFile, type Evidence, evidenceLimits } from "./evidence.ts";
import { maskSecrets } from "./secrets/mask.ts";

export interface Status {
  /** Undefined before the first commit. */
  readonly head: string | undefined;
  /** Each path that differs from the last commit, with what git knows that the file system does not show. */
  readonly dirty: ReadonlyMap<string, { readonly deleted: boolean; readonly submodule: string }>;
}

/** What the file system says of a dirty path. */
export interface Stamp {
  /** Differs whenever the path was written. */
  readonly version: string;
  /** Undefined for what has no content to read: a folder, or a file that is closed to this user. */
  readonly bytes: number | undefined;
  readonly gone: boolean;
}

/** A repository at one moment. */
export interface Snapshot extends Status {
  readonly stamps: ReadonlyMap<string, Stamp>;
  /** The dirty paths whose content is in the snapshot's tree. The others are known only by their stamps. */
  readonly read: ReadonlySet<string>;
}

type LineCounts = Omit<ChangedFile, "path">;

const READ_AT_MOST = { files: 2_000, bytesOfOne: 4_000_000, bytes: 32_000_000 };

/** By the kind of a record of `status`, how many fields stand before its path. */
const FIELDS_BEFORE_PATH: Readonly<Record<string, number>> = { "1": 8, u: 10, "?": 1 };
const HEAD_RECORD = /^# branch\.oid ([0-9a-f]+)$/;

const decoded = (bytes: string): string =>
  new TextDecoder("utf-8", { ignoreBOM: true }).decode(Uint8Array.from(bytes, (byte) => byte.charCodeAt(0)));

/** The records of any output that was asked for with `-z`. */
export const recordsOf = (output: string): Array<string> => output.split("\0").filter(Boolean);

/** Reads `status --porcelain=v2 --branch --no-renames -z`. */
export const readStatus = (output: string): Status => {
  let head: string | undefined;
  const dirty = new Map<string, { deleted: boolean; submodule: string }>();
  for (const record of recordsOf(output)) {
    head ??= HEAD_RECORD.exec(record)?.[1];
    const skipped = FIELDS_BEFORE_PATH[record.charAt(0)];
    if (skipped === undefined) continue;
    const fields = record.split(" ");
    const [kind, states = "", submodule = ""] = fields.slice(0, skipped);
    dirty.set(fields.slice(skipped).join(" "), { deleted: kind === "1" && states.endsWith("D"), submodule });
  }
  return { head, dirty };
};

/** The dirty paths whose content is worth its cost. A data set or a folder of dependencies may lie there unignored. */
export const pathsToRead = (dirty: Status["dirty"], stamps: Snapshot["stamps"]): Set<string> => {
  const chosen = new Set<string>();
  let room = READ_AT_MOST.bytes;
  for (const path of dirty.keys()) {
    const bytes = stamps.get(path)?.bytes;
    if (bytes === undefined || bytes > Math.min(room, READ_AT_MOST.bytesOfOne)) continue;
    chosen.add(path);
    room -= bytes;
    if (chosen.size === READ_AT_MOST.files) break;
  }
  return chosen;
};

/** Reads `diff-tree --numstat --no-renames -z`, in which a binary file has dashes for counts. */
export const readLineCounts = (output: string): Map<string, LineCounts> =>
  new Map(
    recordsOf(output).map((record) => {
      const [added, removed, ...path] = record.split("\t");
      return [path.join("\t"), added === "-" ? {} : { added: Number(added), removed: Number(removed) }];
    }),
  );

/** Reads `rev-list --format="subject %s"`, which gives each commit two lines. */
export const readCommits = (output: string, total: number): Pick<Evidence, "commits" | "moreCommits"> => {
  const commits = [...decoded(output).matchAll(/commit ([0-9a-f]+)\nsubject ([^\n]*)/g)].map(
    ([, id = "", subject = ""]) => ({ id, subject: cleanText(subject, evidenceLimits.lineCharacters) }),
  );
  return { commits, ...(total > commits.length && { moreCommits: total - commits.length }) };
};

/** A name as it is on disk, so whoever prints one must escape it. */
const shownPath = (path: string): string => keepEnds(maskSecrets(decoded(path)).text, evidenceLimits.lineCharacters);

/**
 * The files that a run changed. `differing` is where the two snapshots' trees differ, and `after` has a stamp for
 * every path that was dirty in either.
 */
export const changedFiles = (
  before: Snapshot,
  after: Snapshot,
  differing: ReadonlyArray<string>,
  lines: ReadonlyMap<string, LineCounts>,
): Pick<Evidence, "files" | "moreFiles" | "uncommitted"> => {
  const unread = new Set(
    [before, after].flatMap(({ dirty, read }) => [...dirty.keys()].filter((path) => !read.has(path))),
  );
  const wasLeftAlone = (path: string): boolean =>
    before.stamps.has(path) && before.stamps.get(path)?.version === after.stamps.get(path)?.version;
  const changed = [...new Set([...differing, ...unread])].filter((path) => !wasLeftAlone(path));
  const files = changed
    .slice(0, evidenceLimits.files)
    .map((path) => ({ path: shownPath(path), ...(!unread.has(path) && lines.get(path)) }));
  return {
    files,
    ...(changed.length > files.length && { moreFiles: changed.length - files.length }),
    uncommitted: changed.filter((path) => after.dirty.has(path)).length,
  };
};
