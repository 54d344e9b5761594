/** This browser's own token. Whatever signs it in is traded for one, and is not kept. */
import type { Input, Operation, Output } from "@runwarden/protocol";
import { callWith, isUnauthorized } from "./api.ts";

const tokenKey = "runwarden.token";
const idKey = "runwarden.token-id";
const nameKey = "runwarden.token-name";

export const storedToken = (): string | null => localStorage.getItem(tokenKey);

export const tokenName = (): string | null => localStorage.getItem(nameKey);

/** The id stays, so that the next sign-in revokes a token that may still work. */
export const forgetToken = (): void => localStorage.removeItem(tokenKey);

export const call = <O extends Operation>(operation: O, input: Input<O>): Promise<Output<O>> =>
  callWith(storedToken() ?? "", operation, input);

/** Takes a sign-in link's token out of the address bar and the tab's history. */
export const takeLink = (): string | null => {
  const token = new URLSearchParams(location.hash.slice(1)).get("sign-in");
  if (token !== null) history.replaceState(null, "", location.pathname);
  return token;
};

/** `crypto.randomUUID` is missing where the hub is reached over plain HTTP. */
export const randomHex = (bytes: number): string =>
  Array.from(crypto.getRandomValues(new Uint8Array(bytes)), (byte) => byte.toString(16).padStart(2, "0")).join("");

/** Each is named before those that its user agent also claims to be. */
const browsers = { edge: "Edg", firefox: "Firefox", chrome: "Chrome", safari: "Safari" };
const systems = { android: "Android", iphone: "iPhone", ipad: "iPad", mac: "Mac", windows: "Windows", linux: "Linux" };

const recognise = (signs: Record<string, string>): string | undefined =>
  Object.entries(signs).find(([, sign]) => navigator.userAgent.includes(sign))?.[0];

export const signIn = async (given: string): Promise<void> => {
  const earlier = localStorage.getItem(idKey);
  const name = ["page", recognise(browsers), recognise(systems), randomHex(2)].filter(Boolean).join("-");
  const { id, token } = await callWith(given, "createToken", { kind: "owner", name });
  localStorage.setItem(tokenKey, token);
  localStorage.setItem(idKey, id);
  localStorage.setItem(nameKey, name);
  // It may have been revoked already, or belong to another hub that had this address.
  if (earlier) await call("revokeToken", { id: earlier }).catch(() => undefined);
};

/** Forgets the token at once, and revokes it. Resolves to a warning if it may still work. */
export const revokeOwnToken = async (): Promise<string | undefined> => {
  const revoked = call("signOut", {});
  forgetToken();
  try {
    await revoked;
  } catch (error) {
    const command = `runwarden token revoke ${localStorage.getItem(idKey)}`;
    if (!isUnauthorized(error)) return `This browser forgot its token, but the hub did not revoke it. Run: ${command}`;
  }
  return undefined;
};
