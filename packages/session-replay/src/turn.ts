/** One turn of a recorded session, judged as a run of its own whose driver never failed. */
import {
  applyRunEvent,
  type RunFacts,
  type RunPolicy,
  runHealth,
  type UnstampedRunEvent,
} from "@runwarden/run-health/plain";
import { loopInWords } from "@runwarden/work-report/internal";
import { describeRun, quote } from "@runwarden/work-report/plain";

/** Something that Runwarden would have said, at the first moment that it held. */
export interface Finding {
  /** `unknown` is a stall that the log cannot tell from a wait. */
  readonly kind: "stalled" | "repeating" | "unknown";
  readonly at: number | null;
  readonly words: string;
}

export interface Silence {
  readonly from: number;
  readonly ms: number;
  /** What was open meanwhile, to follow its length. */
  readonly during: string;
}

export interface JudgedTurn {
  /** Null where the log has no times. */
  readonly startedAt: number | null;
  readonly endedAt: number | null;
  /** The first of each kind. */
  readonly findings: ReadonlyArray<Finding>;
  /** The kinds that the default policy would have found. */
  readonly byDefault: ReadonlyArray<Finding["kind"]>;
  readonly longestSilence: Silence | null;
}

export interface Turn {
  /** Lets time pass in silence. A time that is absent or earlier than the last changes nothing. */
  readonly passTo: (at: number | null, mayAsk: boolean) => void;
  readonly apply: (event: UnstampedRunEvent) => void;
  /** Null if no time passed and nothing happened, as after a command that never reaches the model. */
  readonly finish: () => JudgedTurn | null;
}

type Policy = Partial<RunPolicy>;
type Findings = Map<Finding["kind"], Finding>;

/** The run's own clock starts here, so that events before the log's first time need no other. */
const origin = Date.UTC(2025, 0);

const aliveAt = (run: RunFacts, at: number): RunFacts => applyRunEvent(run, { type: "heartbeat", at });

const isStalledAt = (run: RunFacts, at: number, policy: Policy): boolean =>
  runHealth(aliveAt(run, at), at, policy).health === "stalled";

/** The first millisecond of a stall that holds at `to`. */
const onsetOfStall = (run: RunFacts, from: number, to: number, policy: Policy): number => {
  let [before, stalled] = [from, to];
  while (stalled - before > 1) {
    const middle = Math.floor((before + stalled) / 2);
    if (isStalledAt(run, middle, policy)) stalled = middle;
    else before = middle;
  }
  return stalled;
};

const openOperation = ({ operations }: RunFacts): string | null => {
  const open = operations?.at(-1);
  return open ? quote(open.detail ?? open.name, 80) : null;
};

/** Why a silence proves no stall, or null if it does. */
const doubtAbout = (run: RunFacts, mayAsk: boolean): string | null => {
  if (!run.operations?.length) return null;
  if (run.operations.some(({ name }) => name === "sub-agent")) return "the log may not show a sub-agent's work";
  return mayAsk ? "the log cannot show whether it was waiting for an approval" : null;
};

const whatWasOpen = (run: RunFacts): string => {
  if (run.waitingReason) return run.waitingReason === "human" ? "waiting for a person" : "waiting out a limit";
  const open = openOperation(run);
  return open ? `in ${open}` : "waiting for the model";
};

export const makeTurn = (promptedAt: number | null, policy: Policy): Turn => {
  const findings: Findings = new Map();
  const isDefault = Object.keys(policy).length === 0;
  const byDefault: Findings = isDefault ? findings : new Map();
  const judges = new Map([
    [byDefault, {}],
    [findings, policy],
  ]);
  let run = applyRunEvent(undefined, { type: "started", streams: true, at: origin });
  let startedAt = promptedAt;
  let now = origin;
  let hasEvents = false;
  let longest: { readonly from: number; readonly ms: number; readonly run: RunFacts } | null = null;

  const inLog = (at: number): number | null => (startedAt === null ? null : startedAt + at - origin);

  const judgeSilence = (found: Findings, rules: Policy, until: number, mayAsk: boolean): void => {
    const doubt = doubtAbout(run, mayAsk);
    const kind = doubt ? "unknown" : "stalled";
    if (found.has(kind) || !isStalledAt(run, until, rules)) return;
    const at = onsetOfStall(run, now, until, rules);
    const words = doubt
      ? `Unknown: ${openOperation(run)} stayed open for too long, but ${doubt}.`
      : describeRun(aliveAt(run, at), at, { policy: rules });
    found.set(kind, { kind, at: inLog(at), words });
  };

  const judgeAction = (found: Findings, rules: Policy): void => {
    const { needsYouBecause, loop } = runHealth(run, now, rules);
    if (found.has("repeating") || needsYouBecause !== "repeating" || !loop) return;
    const words = `Needs you: it has ${loopInWords(loop)}, with the same results.`;
    found.set("repeating", { kind: "repeating", at: inLog(now), words });
  };

  const passTo: Turn["passTo"] = (at, mayAsk) => {
    if (at === null) return;
    startedAt ??= at;
    const until = origin + at - startedAt;
    if (until <= now) return;
    for (const [found, rules] of judges) judgeSilence(found, rules, until, mayAsk);
    if (until - now > (longest?.ms ?? 0)) longest = { from: at - (until - now), ms: until - now, run };
    now = until;
  };

  const apply: Turn["apply"] = (event) => {
    // The reader says where a turn ends, and an ended run would hide the verdicts before it.
    if (event.type === "ended") return;
    hasEvents = true;
    run = applyRunEvent(run, { ...event, at: now });
    if (event.type !== "activity" || !event.fingerprint) return;
    for (const [found, rules] of judges) judgeAction(found, rules);
  };

  const finish: Turn["finish"] = () => {
    if (!hasEvents && now === origin) return null;
    return {
      startedAt,
      endedAt: inLog(now),
      findings: [...findings.values()],
      byDefault: [...byDefault.keys()],
      longestSilence: longest && { from: longest.from, ms: longest.ms, during: whatWasOpen(longest.run) },
    };
  };

  return { passTo, apply, finish };
};
