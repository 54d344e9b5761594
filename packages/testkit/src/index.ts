export { type Check, register } from "./check.ts";
export { connectivityFacts } from "./connectivity/connectivity-facts.ts";
export { type ConnectivityHost, connectivityLaws } from "./connectivity/connectivity-laws.ts";
export { type DeliveryFaults, deliveryFaults, messageFacts } from "./delivery/delivery-faults.ts";
export { type DeliveryHost, deliveryLaws } from "./delivery/delivery-laws.ts";
export { type MessageHost, messageLaws } from "./delivery/message-laws.ts";
export { type DescribeRun, reportLaws } from "./report/report-laws.ts";
export * as MemoryStore from "./store/memory-store.ts";
export { storeContract } from "./store/store-contract.ts";
