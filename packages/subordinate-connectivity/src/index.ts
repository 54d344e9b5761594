export {
  addUsage,
  admit,
  ConnectivityPolicy,
  canWork,
  connectivity,
  leadVerdict,
  reaches,
  resolveName,
  usageTotals,
} from "./effects.ts";
export {
  type ConnectivityOptions,
  connectivityStates,
  defaultConnectivityPolicy,
  type GraphAgent,
  type LeadVerdict,
  type NameResolution,
  type RosterEntry,
} from "./plain.ts";
export {
  Admission,
  AdmissionFacts,
  Budget,
  Connectivity,
  ConnectivityFacts,
  ConnectivityState,
  Usage,
  UsageWindow,
} from "./schemas.ts";
