import { defineCommand, json } from "../command-line/command.ts";
import { exitCodes } from "../command-line/failure.ts";
import { checkConfig, checkDatabase, checkEngines, checkHooks, checkHub, checkPrivacy } from "../doctor/checks.ts";
import { checkVersions } from "../doctor/versions.ts";
import { configFlag } from "../home/config.ts";
import { show } from "../terminal/output.ts";
import { type Row, table } from "../terminal/table.ts";

export const doctorCommand = defineCommand({
  flags: { config: configFlag, json },
  details: `It changes nothing, and exits with ${exitCodes.needsYou} if there is something to fix.`,
  run: async ({ flags }, context) => {
    const hub = await checkHub(context);
    const findings = [
      ...(await checkConfig(context, flags.config)),
      ...hub.findings,
      ...checkPrivacy(context),
      ...checkDatabase(context),
      ...(await checkEngines(context, hub.status)),
      ...(await checkVersions(context)),
      ...checkHooks(context),
    ];
    const rows = findings.map(({ area, message, fix }): Row => {
      const [first = "", ...rest] = message.split("\n");
      return {
        cells: [fix ? ["red", "✗ fix"] : ["green", "✓ ok"], area, first],
        notes: [...rest, fix ? ["bold", `→ ${fix}`] : null],
      };
    });
    show(flags.json, findings, table(rows));
    return findings.some(({ fix }) => fix) ? exitCodes.needsYou : exitCodes.ok;
  },
});
