export {
  admit,
  CurrentConnectivityPolicy,
  canWork,
  connectivity,
  leadVerdict,
  reaches,
} from "./effects.ts";
export type {
  ConnectivityOptions,
  ConnectivityPolicy,
  GraphAgent,
  LeadVerdict,
} from "./plain.ts";
export {
  Admission,
  AdmissionFacts,
  Budget,
  Connectivity,
  ConnectivityFacts,
  ConnectivityState,
} from "./schemas.ts";
