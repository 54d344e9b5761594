import { type ConnectivityFacts, machineOf, named } from "./facts.ts";

const exhausted = (what: string, used: number, ceiling: number | null | undefined): string | false =>
  used >= (ceiling ?? Infinity) &&
  `The 24 h ${what} budget is used up (${+used.toFixed(6)} of ${ceiling}). Raise it, or wait for older use to age out.`;

/** One sentence pair for every blocker, so that fixing the first does not merely uncover the next. */
export const blockers = (facts: ConnectivityFacts): ReadonlyArray<string> => {
  const { budget } = facts;
  const machine = machineOf(facts);
  const engine = named(facts.engineName) ?? "The engine";
  const folder = named(facts.folderMissing);
  return [
    budget?.enforced && exhausted("spend", budget.spent, budget.spendCeiling),
    budget?.enforced && exhausted("token", budget.tokens, budget.tokenCeiling),
    facts.engine === "signed-out" && `${engine} is signed out on ${machine}. Sign in there.`,
    facts.engine === "missing" && `${engine} was not found on ${machine}. Install it, or put it on the runner's PATH.`,
    facts.engine === "not-offered" && `The runner on ${machine} is not set up to run this agent. Add the agent there.`,
    folder && `The work folder ${folder} is missing on ${machine}. Create it, or give the agent another.`,
    facts.incompatible && `The runner on ${machine} is incompatible with the hub. Install the same version on both.`,
  ].filter((message) => typeof message === "string");
};
