/** Tokens are stored as hashes, and named by the start of the hash. */
import type { Input, Output } from "@runwarden/protocol";
import * as Effect from "effect/Effect";
import { requireOwner } from "./access.ts";
import { fail } from "./failures.ts";
import { Instance } from "./instance.ts";
import type { Principal } from "./principal.ts";
import type { Token } from "./store/documents.ts";
import { transact, type UseCase } from "./store/transaction.ts";

const viewOf = (hash: string, { kind, name, createdAt }: Token): Output<"listTokens">[number] => ({
  id: hash.slice(0, 12),
  kind,
  name,
  createdAt,
});

export const authenticate = (token: string): UseCase<Principal> =>
  Effect.gen(function* () {
    const { store, secrets } = yield* Instance;
    const stored = yield* store.get("tokens", secrets.sha256(token));
    if (!stored) return yield* fail("unauthorized", "This hub does not know that token: it is wrong or was revoked.");
    const { kind, name } = stored.document;
    return kind === "owner" ? { kind, token: stored.key } : { kind, name, token: stored.key };
  });

export const adoptToken = (token: string, kind: Token["kind"], name: string): UseCase<Output<"listTokens">[number]> =>
  transact(
    Effect.fnUntraced(function* (tx) {
      if (kind === "agent" && !(yield* tx.get("agents", name))) {
        return yield* fail("not-found", `There is no agent ${name}. Add it first.`);
      }
      const hash = tx.hub.secrets.sha256(token);
      const known = yield* tx.get("tokens", hash);
      if (known?.kind === kind && known.name === name) return viewOf(hash, known);
      const stored = { kind, name, createdAt: tx.now };
      tx.put("tokens", hash, stored);
      return viewOf(hash, stored);
    }),
  );

export const createToken = (principal: Principal, input: Input<"createToken">): UseCase<Output<"createToken">> =>
  Effect.gen(function* () {
    yield* requireOwner(principal, "create tokens");
    const token = `rw_${(yield* Instance).secrets.random(24)}`;
    return { ...(yield* adoptToken(token, input.kind, input.name)), token };
  });

export const listTokens = (principal: Principal): UseCase<Output<"listTokens">> =>
  Effect.gen(function* () {
    yield* requireOwner(principal, "list tokens");
    const tokens = yield* (yield* Instance).store.scan("tokens", "all");
    return tokens.map(({ key, document }) => viewOf(key, document));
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
