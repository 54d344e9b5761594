/** Tokens are stored as hashes, and named by the start of the hash. */
import type { Input, Output } from "@runwarden/protocol";
import * as Effect from "effect/Effect";
import { requireOwner } from "./access.ts";
import { fail } from "./failures.ts";
import { Instance } from "./instance.ts";
import type { Principal } from "./principal.ts";
import type { Token } from "./store/documents.ts";
import { reader, type Step, type Tx, transact, type UseCase } from "./store/transaction.ts";

const viewOf = (hash: string, { kind, name, createdAt }: Token): Output<"listTokens">[number] => ({
  id: hash.slice(0, 12),
  kind,
  name,
  createdAt,
});

const signInMs = 60 * 60_000;

const hasLapsed = (token: Token, now: number): boolean => now > (token.signInUntil ?? now);

export const authenticate = (token: string): UseCase<Principal> =>
  Effect.gen(function* () {
    const { store, secrets } = yield* Instance;
    const stored = yield* store.get("tokens", secrets.sha256(token));
    if (!stored) return yield* fail("unauthorized", "This hub does not know that token: it is wrong or was revoked.");
    const { kind, name, signInUntil } = stored.document;
    if (signInUntil !== undefined && hasLapsed(stored.document, (yield* reader).now)) {
      return yield* fail("unauthorized", "That sign-in link has expired.");
    }
    return kind === "owner" ? { kind, token: stored.key } : { kind, name, token: stored.key };
  });

const storeToken = (tx: Tx, token: string, stored: Token): Step<Output<"listTokens">[number]> =>
  Effect.gen(function* () {
    const { kind, name } = stored;
    if (kind === "agent" && !(yield* tx.get("agents", name))) {
      return yield* fail("not-found", `There is no agent ${name}. Add it first.`);
    }
    const hash = tx.hub.secrets.sha256(token);
    const known = yield* tx.get("tokens", hash);
    if (known?.kind === kind && known.name === name) return viewOf(hash, known);
    tx.put("tokens", hash, stored);
    return viewOf(hash, stored);
  });

export const adoptToken = (token: string, kind: Token["kind"], name: string): UseCase<Output<"listTokens">[number]> =>
  transact((tx) => storeToken(tx, token, { kind, name, createdAt: tx.now }));

/** Spends the caller's token if it is a link's. Two callers with one link conflict, and the second finds it gone. */
const spendSignIn = (tx: Tx, { token: key }: Principal): Step<void> =>
  Effect.gen(function* () {
    if (key === undefined) return;
    const caller = yield* tx.get("tokens", key);
    if (!caller) return yield* fail("unauthorized", "That token has just been spent or revoked.");
    if (caller.signInUntil !== undefined) tx.delete("tokens", key);
  });

const forgetLapsed = (tx: Tx): Step<void> =>
  Effect.gen(function* () {
    for (const { key, document } of yield* tx.hub.store.scan("tokens", "all")) {
      if (hasLapsed(document, tx.now) && (yield* tx.get("tokens", key))) tx.delete("tokens", key);
    }
  });

export const createToken = (principal: Principal, input: Input<"createToken">): UseCase<Output<"createToken">> =>
  transact(
    Effect.fnUntraced(function* (tx) {
      yield* requireOwner(principal, "create tokens");
      const { kind, name, signIn } = input;
      yield* spendSignIn(tx, principal);
      if (signIn) yield* forgetLapsed(tx);
      const token = `rw_${tx.hub.secrets.random(24)}`;
      const stored = { kind, name, createdAt: tx.now, ...(signIn && { signInUntil: tx.now + signInMs }) };
      return { ...(yield* storeToken(tx, token, stored)), token };
    }),
  );

export const listTokens = (principal: Principal): UseCase<Output<"listTokens">> =>
  Effect.gen(function* () {
    yield* requireOwner(principal, "list tokens");
    const { hub, now } = yield* reader;
    const tokens = yield* hub.store.scan("tokens", "all");
    return tokens.flatMap(({ key, document }) => (hasLapsed(document, now) ? [] : [viewOf(key, document)]));
  });

export const revokeToken = (principal: Principal, { id }: Input<"revokeToken">): UseCase<Output<"revokeToken">> =>
  transact(
    Effect.fnUntraced(function* (tx) {
      yield* requireOwner(principal, "revoke tokens");
      const tokens = yield* tx.hub.store.scan("tokens", "all");
      const token = tokens.find(({ key, document }) => viewOf(key, document).id === id);
      if (!token) return yield* fail("not-found", `No token has that id. See: ${tx.hub.settings.command} token list`);
      if (token.key === principal.token) {
        return yield* fail("refused", "That is the token that you are using. Revoke it with another owner token.");
      }
      yield* tx.get("tokens", token.key);
      tx.delete("tokens", token.key);
      return { message: `Revoked token ${id} of ${token.document.kind} ${token.document.name}.` };
    }),
  );
