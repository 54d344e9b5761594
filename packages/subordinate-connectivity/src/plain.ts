export { type Admission, type AdmissionFacts, admit } from "./admission.ts";
export {
  type Connectivity,
  type ConnectivityState,
  canWork,
  connectivity,
  connectivityStates,
} from "./connectivity.ts";
export type { Budget, ConnectivityFacts } from "./facts.ts";
export { type GraphAgent, type LeadVerdict, leadVerdict, reaches } from "./graph.ts";
export { type NameResolution, type RosterEntry, resolveName } from "./names.ts";
export { type ConnectivityOptions, type ConnectivityPolicy, defaultConnectivityPolicy } from "./policy.ts";
export { addUsage, type Usage, type UsageWindow, usageTotals } from "./usage.ts";
