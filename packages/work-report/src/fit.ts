/** Fills the lists of a JSON view, in more and more detail, until its budget of characters is spent. */

const DETAILS = ["bare", "brief", "full"] as const;
export type Detail = (typeof DETAILS)[number];

/** A JSON list that grows, from its first item on, while a shared count of characters lasts. */
export interface Section<Entry> {
  readonly entries: ReadonlyArray<Entry>;
  /** Shows the first `count` items in at least this detail, and stops at one that does not fit or overspends `share`. */
  show(detail: Detail, count?: number, share?: number): void;
  /** As `show`, for the items that are already shown. */
  enrich(detail: Detail): void;
  /** How many entries say less than they would in full. */
  shortened(): number;
}

/** Renders only what it tries to show, so the cost follows the budget and not the number of items. */
export const section = <Item, Entry>(
  items: ReadonlyArray<Item>,
  room: { left: number },
  render: (item: Item, detail: Detail) => Entry,
): Section<Entry> => {
  const entries: Array<Entry> = [];
  const shown: Array<{ item: Item; level: number; json: string }> = [];

  const show = (detail: Detail, count = items.length, share = room.left): void => {
    const level = DETAILS.indexOf(detail);
    const reserved = Math.max(0, room.left - share);
    for (const [index, item] of items.slice(0, count).entries()) {
      const before = shown[index];
      if (before && before.level >= level) continue;
      const json = JSON.stringify(render(item, detail));
      const cost = before ? json.length - before.json.length : json.length + ",".length;
      if (room.left - cost < reserved) return;
      room.left -= cost;
      // Parsing drops the undefined fields, which another encoder might write as null and so break the budget.
      entries[index] = JSON.parse(json);
      shown[index] = { item, level, json };
    }
  };

  return {
    entries,
    show,
    enrich: (detail) => show(detail, entries.length),
    shortened: () => shown.filter(({ item, json }) => json !== JSON.stringify(render(item, "full"))).length,
  };
};
