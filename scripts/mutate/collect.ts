/** What the tests get for "vitest" during a trial: its `expect`, and a list in place of its runner. */
export { expect, expectTypeOf, vi } from "vitest";

type Body = (...row: Array<unknown>) => unknown;

export const collected: Array<() => unknown> = [];

const withEach = (take: (body: () => unknown) => void): object =>
  Object.assign((_name: string, body: Body) => take(body), {
    each: (rows: ReadonlyArray<unknown>) => (_name: string, body: Body) => {
      for (const row of rows) take(() => (rows.every(Array.isArray) && Array.isArray(row) ? body(...row) : body(row)));
    },
  });

export const describe: object = withEach((body) => body());
export const it: object = withEach((body) => collected.push(body));
