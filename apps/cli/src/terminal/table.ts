import { type Line, type Span, textOf } from "./output.ts";

export interface Row {
  /** Only the last may hold free text, whose width on screen is not its length. */
  readonly cells: ReadonlyArray<Span>;
  /** Lines under the row, from its second column on. */
  readonly notes?: ReadonlyArray<Span | null>;
}

export const table = (rows: ReadonlyArray<Row>, indent = ""): Array<Line> => {
  const widths: Array<number> = [];
  for (const { cells } of rows)
    for (const [column, cell] of cells.entries()) widths[column] = Math.max(widths[column] ?? 0, textOf(cell).length);
  const gap = (column: number, cell: Span): string => " ".repeat((widths[column] ?? 0) + 2 - textOf(cell).length);
  return rows.flatMap(({ cells, notes = [] }) => [
    [indent, ...cells.flatMap((cell, column) => [cell, gap(column, cell)])],
    ...notes.flatMap((note) => (note ? [[indent, gap(0, ""), note]] : [])),
  ]);
};

export const headings = (...names: ReadonlyArray<string>): Row => ({ cells: names.map((name) => ["dim", name]) });

/** Rounded down, and short enough for a column. */
export const age = (ms: number): string => {
  const minutes = Math.floor(ms / 60_000);
  if (minutes < 1) return `${Math.max(0, Math.floor(ms / 1000))} s`;
  if (minutes < 120) return `${minutes} min`;
  return minutes < 48 * 60 ? `${Math.floor(minutes / 60)} h` : `${Math.floor(minutes / (24 * 60))} days`;
};
