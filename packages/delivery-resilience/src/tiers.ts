/** Best first: the earlier a tier, the better its receipts. */
export const deliveryTiers = ["app-server", "stream-json", "acp", "supervisor", "channels", "tmux"] as const;

/** One of `deliveryTiers`, or any name that a host gives to a transport of its own. */
export type Tier = (typeof deliveryTiers)[number] | (string & {});

/** Our tiers in their fixed order, then the host's in the order given, each once. */
export const inTierOrder = (tiers: ReadonlyArray<Tier>): ReadonlyArray<Tier> => [
  ...new Set([...deliveryTiers.filter((tier) => tiers.includes(tier)), ...tiers]),
];

/** How the engine was really started. Its name is no fact here, since one program runs in several ways. */
export interface Launch {
  /** The protocol that drives the engine: `app-server`, `stream-json`, `acp`, or one of the host's. */
  readonly protocol?: Tier | null;
  /** Whether it was started inside a PTY that the host owns. */
  readonly pty?: boolean | null;
  /** Whether it was started with MCP channel notifications switched on. */
  readonly channels?: boolean | null;
  /** The tmux pane that it was registered with. */
  readonly pane?: string | null;
}

/** The tiers that could reach an engine. One driven by a protocol reads no keystrokes, so it has no PTY supervisor. */
export const eligibleTiers = (launch: Launch): ReadonlyArray<Tier> =>
  inTierOrder(
    [
      launch.protocol?.trim() || (launch.pty && "supervisor"),
      launch.channels && "channels",
      launch.pane?.trim() ? "tmux" : null,
    ].filter((tier) => typeof tier === "string"),
  );
