export {
  admit,
  ConnectivityPolicy,
  canWork,
  connectivity,
  leadVerdict,
  reaches,
} from "./effects.ts";
export type {
  ConnectivityOptions,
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
