/**
 * Can this agent take work? Pure functions, with no dependencies.
 *
 * @example
 * const facts = { requiresRunner: true, registered: true, relayConnected: true };
 * admit({ ...facts, busy: true, queued: 2 }, now); // { action: "queue", position: 3, … }
 */
export { type Admission, type AdmissionFacts, admit } from "./admission.ts";
export {
  type Budget,
  type Connectivity,
  type ConnectivityFacts,
  type ConnectivityState,
  canWork,
  connectivity,
} from "./connectivity.ts";
export { type GraphAgent, type LeadVerdict, leadVerdict, reaches } from "./graph.ts";
export { type ConnectivityPolicy, defaultConnectivityPolicy } from "./policy.ts";
