export { type Admission, type AdmissionFacts, admit } from "./admission.ts";
export {
  type Connectivity,
  type ConnectivityState,
  canWork,
  connectivity,
} from "./connectivity.ts";
export type { Budget, ConnectivityFacts } from "./facts.ts";
export { type GraphAgent, type LeadVerdict, leadVerdict, reaches } from "./graph.ts";
export type { ConnectivityOptions, ConnectivityPolicy } from "./policy.ts";
