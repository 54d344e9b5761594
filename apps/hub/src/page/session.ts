/** This browser's own token. Whatever signs it in is traded for one, and is not kept. */
import { call } from "./api.ts";

const tokenKey = "runwarden.token";
const idKey = "runwarden.token-id";

export const storedToken = (): string | null => localStorage.getItem(tokenKey);

/** No token can revoke itself, so its id stays for the next sign-in to revoke. */
export const forgetToken = (): void => localStorage.removeItem(tokenKey);

/** Takes a sign-in link's token out of the address bar and the tab's history. */
export const takeLink = (): string | null => {
  const token = new URLSearchParams(location.hash.slice(1)).get("sign-in");
  if (token !== null) history.replaceState(null, "", location.pathname);
  return token;
};

export const signIn = async (given: string): Promise<void> => {
  const earlier = localStorage.getItem(idKey);
  const { id, token } = await call(given, "createToken", { kind: "owner", name: "status-page" });
  localStorage.setItem(tokenKey, token);
  localStorage.setItem(idKey, id);
  // It may have been revoked already, or belong to another hub that had this address.
  if (earlier) await call(token, "revokeToken", { id: earlier }).catch(() => undefined);
};
