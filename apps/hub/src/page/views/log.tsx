/** What a run says and does, as it happens. However long the log is, one page of it is in the document. */
import type { VNode } from "preact";
import { useLayoutEffect, useMemo, useRef, useState } from "preact/hooks";
import { useReading } from "../live.ts";
import { type Entry, type Lines, noLines, withEvents } from "../log-entries.ts";
import { call } from "../session.ts";
import { clock, count, counted, matches } from "../words.ts";
import { Fault, Section } from "./parts.tsx";

const pageSize = 200;

interface ReadSoFar {
  readonly lines: Lines;
  readonly next: number;
  /** Events before the first that was read. */
  readonly omitted: number;
}

/** Reads what is new. A first read begins at the newest events, unless the start is asked for. */
const readOn = async (
  run: string,
  last: ReadSoFar | undefined,
  fromStart: boolean,
  gone: AbortSignal,
): Promise<ReadSoFar> => {
  const after = last?.next ?? (fromStart ? 0 : undefined);
  const { events, next, omitted } = await call("getRunLog", { run, after });
  const read = { lines: withEvents(last?.lines ?? noLines, events), next, omitted: last?.omitted ?? omitted };
  const mayBeMore = fromStart && events.length > 0 && !gone.aborted;
  return mayBeMore ? readOn(run, read, fromStart, gone) : read;
};

const Line = ({ entry: { at, kind, label, text, ending, failed } }: { entry: Entry }): VNode => (
  <li class={`entry ${kind}`}>
    <time>{clock(at)}</time>
    {kind === "said" ? (
      <p>{text}</p>
    ) : (
      <p>
        <strong>{label}</strong> {kind === "operation" ? <code>{text}</code> : text}{" "}
        {ending && <span class={failed ? "ending failed" : "ending"}>{ending}</span>}
      </p>
    )}
  </li>
);

/** It follows the newest line until a person scrolls or pages away, and then holds still. */
const Pages = ({ entries }: { entries: ReadonlyArray<Entry> }): VNode => {
  const box = useRef<HTMLOListElement>(null);
  const [heldEnd, holdAt] = useState<number>();
  const end = heldEnd ?? entries.length;
  const start = Math.max(0, end - pageSize);
  const lines = useMemo(
    () => entries.slice(start, end).map((entry, index) => <Line key={start + index} entry={entry} />),
    [entries, start, end],
  );
  useLayoutEffect(() => {
    if (heldEnd === undefined) box.current?.scrollTo({ top: box.current.scrollHeight });
  }, [heldEnd, lines]);
  const scrolled = ({ currentTarget: list }: { currentTarget: Element }): void => {
    const isAtBottom = list.scrollHeight - list.scrollTop - list.clientHeight < 8;
    holdAt(isAtBottom && end === entries.length ? undefined : end);
  };
  const turn = (label: string, to: number, show: "top" | "bottom"): VNode => {
    const target = Math.min(Math.max(to, pageSize), entries.length);
    const go = (): void => {
      if (target === end) return;
      holdAt(target === entries.length && show === "bottom" ? undefined : target);
      requestAnimationFrame(() => box.current?.scrollTo({ top: show === "top" ? 0 : box.current.scrollHeight }));
    };
    return (
      <button type="button" class="quiet" aria-disabled={target === end} onClick={go}>
        {label}
      </button>
    );
  };
  return (
    <>
      {/* biome-ignore lint/a11y/noNoninteractiveTabindex: Safari lets the keyboard scroll only what can take focus */}
      <ol ref={box} class="log scrolls" tabIndex={0} aria-label="The log's lines" onScroll={scrolled}>
        {lines}
      </ol>
      {end - start < entries.length && (
        <div class="pager">
          <p class="meta">
            {count(start + 1)}–{count(end)} of {count(entries.length)}
          </p>
          {turn("First", 0, "top")}
          {turn("Earlier", start, "bottom")}
          {turn("Later", end + pageSize, "top")}
          {turn("Newest", entries.length, "bottom")}
        </div>
      )}
    </>
  );
};

const Reader = ({
  run,
  wanted,
  readAll,
}: {
  run: string;
  wanted: string;
  readAll: (() => void) | undefined;
}): VNode => {
  const soFar = useRef<ReadSoFar>(undefined);
  const { value, fault } = useReading(async (gone) => {
    soFar.current = await readOn(run, soFar.current, !readAll, gone);
    return soFar.current;
  });
  const all = value?.lines.entries;
  const entries = useMemo(
    () => all?.filter(({ label, text, ending }) => matches(wanted, label, text, ending)),
    [all, wanted],
  );
  const omitted = value?.omitted ? counted(value.omitted, "earlier event") : undefined;
  return (
    <>
      <Fault text={fault} />
      {omitted && readAll && (
        <button type="button" class="more" onClick={readAll}>
          Read {omitted}
        </button>
      )}
      {omitted && !readAll && <p class="meta">No longer kept: {omitted}.</p>}
      {entries?.length ? (
        <Pages key={wanted} entries={entries} />
      ) : (
        <p class="none">{entries ? "No lines." : "Reading…"}</p>
      )}
    </>
  );
};

export const Log = ({ run }: { run: string }): VNode => {
  const [wanted, setWanted] = useState("");
  const [fromStart, setFromStart] = useState(false);
  return (
    <Section id="log" title="Log">
      <input
        type="search"
        aria-label="Find in the log"
        placeholder="Find in the log"
        value={wanted}
        onInput={({ currentTarget }) => setWanted(currentTarget.value)}
      />
      <Reader key={fromStart} run={run} wanted={wanted} readAll={fromStart ? undefined : () => setFromStart(true)} />
    </Section>
  );
};
