import type { Methods } from "@runwarden/protocol";

/** It holds a token of its own that works once, in the fragment, which a browser never sends to any server. */
export const signInLink = async (url: string, hub: Methods): Promise<string> => {
  const { token } = await hub.createToken({ kind: "owner", name: "sign-in-link", signIn: true });
  return `${url}/#sign-in=${token}`;
};
