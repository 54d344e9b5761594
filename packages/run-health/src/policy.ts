/** Every threshold of the rules. A limit is passed one millisecond after it is reached. */
export interface RunPolicy {
  /** No sign of life for this long is a stall. */
  readonly stalledAfterMs: number;
  /** No activity or progress for this long is a stall, in a run that streams or has an open operation. */
  readonly quietAfterMs: number;
  /** How long a sign of life outranks a newer failed probe. */
  readonly probeGraceMs: number;
  /** The budget of an operation that declares none. */
  readonly operationBudgetMs: number;
  readonly operationGraceMs: number;
  /** How long a park may outlast its `until`, or the peer that it waits for. */
  readonly parkGraceMs: number;
  /** The limit of an `engine_limit` or host-defined park with no `until`. */
  readonly parkLimitMs: number;
  /** The limit of a `platform_interrupt` park with no `until`. */
  readonly interruptLimitMs: number;
  /** The limit of a `peer` park whose peer was never seen. */
  readonly peerLimitMs: number;
  /** A park that is planned to last, or has been silent, for this long needs a person. */
  readonly longParkMs: number;
  /** A run that is queued for this long needs a person. */
  readonly longQueueMs: number;
  /** A working run with nothing to show for this long needs a person. */
  readonly longQuietMs: number;
  /** How long a cancel may stay unconfirmed. */
  readonly cancelGraceMs: number;
  /** A cycle of one to five fingerprints that comes this many times in a row needs a person. */
  readonly repeatLimit: number;
  /** How long a step of recovery is given to work, before the next. */
  readonly recoveryWaitMs: number;
  /** A stalled or unknown run with no sign of life for this long is swept. */
  readonly sweepAfterMs: number;
  /** No run is swept this soon after a sign of life. */
  readonly sweepGraceMs: number;
  /** A stamp further ahead of `now` than this is not evidence. */
  readonly clockSkewMs: number;
}

const minute = 60_000;
const hour = 60 * minute;

/** The thresholds that apply where a policy gives none. */
export const defaultRunPolicy: RunPolicy = {
  stalledAfterMs: 15 * minute,
  quietAfterMs: 15 * minute,
  probeGraceMs: 90_000,
  operationBudgetMs: 30 * minute,
  operationGraceMs: 5 * minute,
  parkGraceMs: 5 * minute,
  parkLimitMs: 6 * hour,
  interruptLimitMs: 15 * minute,
  peerLimitMs: 30 * minute,
  longParkMs: 6 * hour,
  longQueueMs: 6 * hour,
  longQuietMs: 3 * hour,
  cancelGraceMs: 5 * minute,
  repeatLimit: 3,
  recoveryWaitMs: 5 * minute,
  sweepAfterMs: 3 * hour,
  sweepGraceMs: 5 * minute,
  clockSkewMs: minute,
};

const isPolicyKey = (key: string): key is keyof RunPolicy => Object.hasOwn(defaultRunPolicy, key);

/** An override that is absent, NaN or negative keeps the default: otherwise it would switch its rule off unnoticed. */
export const withDefaults = (overrides?: Partial<RunPolicy>): RunPolicy => {
  if (!overrides) return defaultRunPolicy;
  const policy = { ...defaultRunPolicy };
  for (const key of Object.keys(overrides).filter(isPolicyKey)) {
    const value = overrides[key] ?? Number.NaN;
    if (value >= 0) policy[key] = value;
  }
  return policy;
};
