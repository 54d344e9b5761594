/** Tokens are stored as hashes, and named by the start of the hash. */
import type { Input, Output } from "@runwarden/protocol";
import * as Effect from "effect/Effect";
import { findAgent, requireOwner } from "../agents/access.ts";
import { ThisHub } from "../kernel/hub.ts";
import { reader, type Step, type Tx, transact, type UseCase } from "../kernel/transaction.ts";
import type { Token } from "../ports/documents.ts";
import { fail } from "../ports/failures.ts";
import { owner, type Principal } from "../ports/principal.ts";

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
    const { store, secrets } = yield* ThisHub;
    const stored = yield* store.get("tokens", secrets.sha256(token));
    if (!stored) return yield* fail("unauthorized", "This hub does not know that token: it is wrong or was revoked.");
    const { kind, name, signInUntil } = stored.document;
    if (signInUntil !== undefined && hasLapsed(stored.document, (yield* reader).now)) {
      return yield* fail("unauthorized", "That sign-in link has expired.");
    }
    return kind === "owner" ? { kind, token: stored.key } : { kind, name, token: stored.key };
  });

const storeToken = (tx: Tx, token: string, asked: Token): Step<Output<"listTokens">[number]> =>
  Effect.gen(function* () {
    const { kind } = asked;
    const { name } = kind === "agent" ? yield* findAgent(tx, owner, asked.name) : asked;
    const stored = { ...asked, name };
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
    for (const { key, document } of yield* tx.scan("tokens", "all")) {
      if (hasLapsed(document, tx.now)) tx.delete("tokens", key);
    }
  });

export const createToken = Effect.fn("createToken")(function* (principal: Principal, input: Input<"createToken">) {
  return yield* transact(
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
});

export const listTokens = Effect.fn("listTokens")(function* (principal: Principal) {
  yield* requireOwner(principal, "list tokens");
  const { scan, now } = yield* reader;
  const tokens = yield* scan("tokens", "all");
  return tokens.flatMap(({ key, document }) => (hasLapsed(document, now) ? [] : [viewOf(key, document)]));
});

export const revokeToken = Effect.fn("revokeToken")(function* (principal: Principal, { id }: Input<"revokeToken">) {
  return yield* transact(
    Effect.fnUntraced(function* (tx) {
      yield* requireOwner(principal, "revoke tokens");
      const tokens = yield* tx.scan("tokens", "all");
      const token = tokens.find(({ key, document }) => viewOf(key, document).id === id);
      if (!token) return yield* fail("not-found", `No token has that id. See: ${tx.hub.settings.command} token list`);
      if (token.key === principal.token) {
        return yield* fail("refused", "That is the token that you are using. Revoke it with another owner token.");
      }
      tx.delete("tokens", token.key);
      return { message: `Revoked token ${id} of ${token.document.kind} ${token.document.name}.` };
    }),
  );
});

export const signOut = Effect.fn("signOut")(function* ({ token }: Principal) {
  if (token === undefined) return yield* fail("invalid", "This call came with no token, so there is none to revoke.");
  yield* transact((tx) => Effect.sync(() => tx.delete("tokens", token)));
  return { message: "Signed out. That token no longer works." };
});
