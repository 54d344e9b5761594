import { hash, randomBytes } from "node:crypto";
import type { Secrets } from "@runwarden/supervisor";

export const secrets: Secrets["Service"] = {
  random: (bytes) => randomBytes(bytes).toString("hex"),
  sha256: (text) => hash("sha256", text),
};
