/** What several views show in the same way. */
import type { ComponentChildren, VNode } from "preact";
import { useLayoutEffect, useRef, useState } from "preact/hooks";
import { addressOf, openRun } from "../address.ts";
import { type Look, looks } from "../looks.ts";
import { type Card, change, state } from "../state.ts";
import { count } from "../words.ts";

export const Icon = ({ look }: { look: Look }): VNode => (
  <svg class="icon" viewBox="0 0 16 16" aria-hidden="true">
    <path d={looks[look].path} />
  </svg>
);

export const Badge = ({ look, word = looks[look].word }: { look: Look; word?: string }): VNode => (
  <span class={`badge ${look}`}>
    <Icon look={look} />
    {word}
  </span>
);

/** `place` makes its id, by which focus follows it. */
export const RunLink = ({ place, run }: { place: string; run: Pick<Card, "id" | "title"> }): VNode => {
  const open = (click: MouseEvent): void => {
    if (click.ctrlKey || click.metaKey || click.shiftKey) return;
    click.preventDefault();
    openRun(run.id);
  };
  return (
    <a id={`${place}-${run.id}`} href={addressOf(state.tab, run.id)} onClick={open}>
      {run.title ?? run.id}
    </a>
  );
};

interface SectionProps {
  readonly id: string;
  readonly title: string;
  readonly amount?: number;
  readonly children: ComponentChildren;
}

export const Section = ({ id, title, amount, children }: SectionProps): VNode => (
  <section id={id} tabIndex={-1} aria-label={title}>
    <h2>
      {title} {amount !== undefined && <span class="count">{count(amount)}</span>}
    </h2>
    {children}
  </section>
);

interface PagedProps<Item> {
  readonly size: number;
  readonly items: ReadonlyArray<Item>;
  readonly children: (item: Item) => VNode;
}

/** The first page of a list, and a button for more, so that the document stays small however large the team is. */
export const Paged = <Item,>({ size, items, children }: PagedProps<Item>): VNode => {
  const [limit, setLimit] = useState(size);
  return (
    <>
      <ul class="list">{items.slice(0, limit).map(children)}</ul>
      {items.length > limit && (
        <button type="button" class="more" onClick={() => setLimit(2 * limit)}>
          Show more ({count(items.length - limit)} left)
        </button>
      )}
    </>
  );
};

interface LongTextProps {
  readonly label: string;
  readonly text: string;
  /** For a program's output, whose end says how it went. */
  readonly fromEnd?: boolean;
}

/** Whole and as written, in a box that scrolls. What a person is asked to approve never goes in one. */
export const LongText = ({ label, text, fromEnd }: LongTextProps): VNode => {
  const box = useRef<HTMLElement>(null);
  useLayoutEffect(() => {
    if (fromEnd) box.current?.scrollTo({ top: box.current.scrollHeight });
  }, [fromEnd, text]);
  return (
    // biome-ignore lint/a11y/noNoninteractiveTabindex: Safari lets the keyboard scroll only what can take focus
    <figure ref={box} class="text scrolls" tabIndex={0} aria-label={label}>
      {text}
    </figure>
  );
};

export type Row = readonly [name: string, value: ComponentChildren];

/** A row with no value is left out. */
export const Rows = ({ rows }: { rows: ReadonlyArray<Row> }): VNode => (
  <dl class="rows">
    {rows
      .filter(([, value]) => value)
      .map(([name, value]) => (
        <div key={name}>
          <dt>{name}</dt>
          <dd>{value}</dd>
        </div>
      ))}
  </dl>
);

export const Fault = ({ text }: { text: string | null | undefined }): VNode | null =>
  text ? (
    <p class="fault" role="alert">
      {text}
    </p>
  ) : null;

export const FilterBox = ({ label }: { label: string }): VNode => (
  <input
    id="filter"
    type="search"
    placeholder={`${label} (press /)`}
    aria-label={label}
    maxLength={200}
    value={state.filter}
    onInput={({ currentTarget }) => change({ filter: currentTarget.value })}
  />
);
