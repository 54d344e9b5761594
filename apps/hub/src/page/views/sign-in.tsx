/** Signing in and out. */
import type { VNode } from "preact";
import { useState } from "preact/hooks";
import { faultOf, isUnauthorized, Refusal } from "../api.ts";
import { refresh, showSignIn } from "../live.ts";
import { revokeOwnToken, signIn, storedToken, tokenName } from "../session.ts";
import { change, state } from "../state.ts";
import { Fault } from "./parts.tsx";

/** A browser that is already signed in stays so when a spent link is opened again. */
export const enter = async (given: string, ifUnknown: string): Promise<void> => {
  const token = given.trim();
  try {
    if (!/^[!-~]+$/.test(token)) throw new Refusal(401, ifUnknown);
    await signIn(token);
    change({ signedIn: true, heardAt: Date.now(), failed: false });
  } catch (error) {
    if (!storedToken()) showSignIn(isUnauthorized(error) ? ifUnknown : faultOf(error));
  }
  refresh();
};

export const SignIn = (): VNode => {
  const [token, setToken] = useState("");
  const submit = (event: Event): void => {
    event.preventDefault();
    void enter(token, "The hub does not know that token.");
  };
  return (
    <section class="panel narrow">
      <h1>Sign in</h1>
      <Fault text={state.signInFault} />
      <p>
        Open the link that <code>runwarden up</code> printed. For a new one, run <code>runwarden page</code>.
      </p>
      <form onSubmit={submit}>
        <label for="token">Or paste an owner's token</label>
        <div class="row">
          <input
            id="token"
            type="password"
            autocomplete="off"
            required
            onInput={({ currentTarget }) => setToken(currentTarget.value)}
          />
          <button type="submit" class="primary">
            Sign in
          </button>
        </div>
      </form>
    </section>
  );
};

const leave = async (): Promise<void> => {
  const revoked = revokeOwnToken();
  showSignIn();
  change({ signInFault: await revoked });
};

export const SignOut = (): VNode => (
  <button type="button" class="quiet" title={`Revokes the token ${tokenName() ?? "of this browser"}`} onClick={leave}>
    Sign out
  </button>
);
