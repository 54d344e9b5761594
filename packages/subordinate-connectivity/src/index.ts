/**
 * The functions of `./plain` as Effects that read `Clock` and `CurrentConnectivityPolicy`, and Schemas for their inputs.
 *
 * @example
 * admit(facts).pipe(Effect.provideService(CurrentConnectivityPolicy, { maxQueued: 5 }));
 */
export { admit, CurrentConnectivityPolicy, canWork, connectivity, leadVerdict, reaches } from "./effects.ts";
export {
  type Admission,
  type Budget,
  type Connectivity,
  type ConnectivityPolicy,
  defaultConnectivityPolicy,
  type GraphAgent,
  type LeadVerdict,
} from "./plain.ts";
export { AdmissionFacts, ConnectivityFacts, ConnectivityState } from "./schemas.ts";
