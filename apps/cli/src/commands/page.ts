import { defineCommand, json } from "../command.ts";
import { connect, findHub } from "../hub-address.ts";
import { signInLink } from "../sign-in-link.ts";
import { show } from "../terminal/output.ts";

export const command = defineCommand({
  flags: { json },
  details: "The link works once, within an hour. Whoever opens it acts as the owner.",
  run: async ({ flags }, context) => {
    const page = await signInLink(findHub(context).url, connect(context));
    return show(flags.json, { page }, page);
  },
});
