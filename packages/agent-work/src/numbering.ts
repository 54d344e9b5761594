/**
 * Which of a reporter's numbers have come. The log refuses a repeat by its key, but a routine event is seldom logged,
 * so its number is listed with the run. The list is bounded, and an event that it has no room for is logged after all.
 */

type Range = readonly [first: number, last: number];

export interface Numbering {
  readonly source: string;
  /** The first number that was listed. Between it and `ranges`, it is no longer known which came. */
  readonly first: number;
  /** The newest listed numbers, in ascending order. */
  readonly ranges: ReadonlyArray<Range>;
  readonly highest: number;
  /** How many in a row have each been the highest so far. */
  readonly inOrder: number;
}

export interface Numbered {
  readonly source: string;
  readonly seq: number;
}

const mostSources = 16;
const mostRanges = 8;

/**
 * Whether the list shows an event to be a repeat. A routine event whose number has been forgotten counts as one, since
 * many newer events have overtaken it. Of any other event, the log knows.
 */
export const isListed = (lists: ReadonlyArray<Numbering>, { source, seq }: Numbered, isRoutine: boolean): boolean => {
  const list = lists.find((each) => each.source === source);
  if (!list) return false;
  const isForgotten = list.first <= seq && list.ranges.every(([first]) => seq < first);
  return isForgotten ? isRoutine : list.ranges.some(([first, last]) => first <= seq && seq <= last);
};

/** Whether the lists show that an event has not come before, so that the log need not be asked. */
export const isBeyondListed = (lists: ReadonlyArray<Numbering>, { source, seq }: Numbered): boolean => {
  const list = lists.find((each) => each.source === source);
  return list ? seq > list.highest : lists.length < mostSources;
};

const withNumber = (list: Numbering, seq: number): Numbering => {
  if (seq < list.highest) return { ...list, inOrder: 0 };
  const next = { ...list, highest: seq, inOrder: list.inOrder + 1 };
  const newest = list.ranges.at(-1);
  if (newest?.[1] === seq - 1) return { ...next, ranges: list.ranges.with(-1, [newest[0], seq]) };
  // A source that numbers at random would go on to use the forgotten numbers, and its heartbeats would be refused.
  const hasRoom = list.ranges.length < mostRanges || list.inOrder >= mostRanges;
  return hasRoom ? { ...next, ranges: [...list.ranges, [seq, seq] as const].slice(-mostRanges) } : next;
};

/** The lists once a new event has come. `isListed` tells whether they took its number. */
export const withReceived = (lists: ReadonlyArray<Numbering>, { source, seq }: Numbered): ReadonlyArray<Numbering> => {
  const list = lists.find((each) => each.source === source);
  if (list) return lists.map((each) => (each === list ? withNumber(list, seq) : each));
  if (lists.length >= mostSources) return lists;
  return [...lists, { source, first: seq, ranges: [[seq, seq]], highest: seq, inOrder: 1 }];
};
