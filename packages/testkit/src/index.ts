/**
 * Laws, contracts and incidents with which to test a host's own rules and adapters.
 *
 * @example
 * scoreIsStalled(isStalled);
 */
export { type Check, register } from "./check.ts";
export { connectivityFacts } from "./connectivity/connectivity-facts.ts";
export { type ConnectivityHost, connectivityLaws } from "./connectivity/connectivity-laws.ts";
export { type DeliveryFaults, deliveryFaults, messageFacts } from "./delivery/delivery-faults.ts";
export { type DeliveryHost, deliveryLaws } from "./delivery/delivery-laws.ts";
export { type MessageHost, messageLaws } from "./delivery/message-laws.ts";
export { type DescribeRun, reportLaws } from "./report/report-laws.ts";
export { type RunIncident, type RunTimeline, runIncidents } from "./run-health/incidents.ts";
export { type RowHost, type RowLaws, rowLaws, type SkippedCase } from "./run-health/row-laws.ts";
export { runFacts, runTimelines } from "./run-health/run-arbitraries.ts";
export { type RunHealthHost, runHealthLaws } from "./run-health/run-health-laws.ts";
export { type StallScore, scoreIsStalled } from "./run-health/score.ts";
export { type Simulation, type SimulationParts, simulate } from "./simulation/simulate.ts";
export * as MemoryStore from "./store/memory-store.ts";
export { storeContract } from "./store/store-contract.ts";
export { transportContract } from "./transport/transport-contract.ts";
export type { TransportHost, TransportRig } from "./transport/trial.ts";
