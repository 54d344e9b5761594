import { isAttached } from "@runwarden/runner";
import { attachPlan, hookEngines } from "../attach-plan.ts";
import type { Context } from "../command.ts";
import { messageOf } from "../failure.ts";
import { type Finding, fault, fine } from "./finding.ts";

/** Only the settings of an engine that this home was attached to are read. */
export const checkHooks = (context: Context): Array<Finding> =>
  hookEngines
    .filter((engine) => isAttached(context.home, engine))
    .map((engine) => {
      const attach = `${context.command} attach ${engine}`;
      try {
        const { attached, file } = attachPlan(engine, context);
        if (attached) return fine("hooks", `${engine} is attached, in ${file}.`);
        return fault("hooks", `The hooks in ${file} are missing, or run another copy of Runwarden.`, attach);
      } catch (error) {
        return fault("hooks", messageOf(error), `Correct that file, then: ${attach}`);
      }
    });
