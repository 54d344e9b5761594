/** A route for each row of the table of operations. */
import { limits, type Operation } from "@runwarden/protocol";
import { hasBody, routes } from "@runwarden/protocol/routes";
import { type Failure, Supervisor } from "@runwarden/supervisor";
import * as ByteSize from "effect/ByteSize";
import * as Effect from "effect/Effect";
import { MaxBodySize } from "effect/http/HttpIncomingMessage";
import * as HttpRouter from "effect/http/HttpRouter";
import type { HttpServerError } from "effect/http/HttpServerError";
import type { HttpServerRequest } from "effect/http/HttpServerRequest";
import * as HttpServerResponse from "effect/http/HttpServerResponse";
import * as Layer from "effect/Layer";
import * as Predicate from "effect/Predicate";
import * as Record from "effect/Record";
import { brief, invalid } from "../decode.ts";
import { performer } from "../perform.ts";
import { addRoute, principalOf } from "./route.ts";

export const maxBodySize: ByteSize.ByteSize = ByteSize.bytes(limits.bodyBytes);

const queryOf = ({ url }: HttpServerRequest): URLSearchParams => new URL(url, "http://hub").searchParams;

const readQuery = (request: HttpServerRequest): Effect.Effect<unknown, Failure> => {
  const query = queryOf(request);
  const repeated = [...query.keys()].find((key) => query.getAll(key).length > 1);
  if (repeated === undefined) return Effect.succeed(Object.fromEntries(query));
  return Effect.fail(invalid(brief(`Invalid input: ${repeated}: given more than once`)));
};

const utf8 = new TextDecoder("utf-8", { fatal: true });

/** The Content-Type is not looked at, so `curl -d` works as it is typed. */
const readBody = Effect.fnUntraced(function* (
  request: HttpServerRequest,
): Effect.fn.Return<unknown, Failure | HttpServerError> {
  const [stray] = queryOf(request).keys();
  if (stray !== undefined)
    return yield* invalid(brief(`Invalid input: ${stray}: goes in the JSON body, not the query`));
  const bytes = yield* Effect.provideService(request.arrayBuffer, MaxBodySize, maxBodySize);
  return yield* Effect.try({
    try: (): unknown => JSON.parse(utf8.decode(bytes).trim() || "{}"),
    catch: (error) => invalid(`The body is not valid JSON: ${Predicate.isError(error) ? error.message : error}`),
  });
});

const withPathFields = (given: unknown, path: Readonly<Record<string, unknown>>): Effect.Effect<unknown, Failure> => {
  if (!Predicate.isObject(given)) return Effect.succeed(given);
  const clash = Object.keys(path).find((key) => key in given && given[key] !== path[key]);
  if (clash !== undefined) return Effect.fail(invalid(`Invalid input: ${clash}: differs from the one in the path`));
  return Effect.succeed({ ...given, ...path });
};

const addOperation = Effect.fnUntraced(function* (operation: Operation) {
  const supervisor = yield* Supervisor;
  const route = routes[operation];
  const read = hasBody(route) ? readBody : readQuery;
  const perform = performer(supervisor, operation, hasBody(route) ? "values" : "text");
  yield* addRoute(
    route.method,
    route.path,
    Effect.fnUntraced(function* (request) {
      const principal = yield* principalOf(supervisor, request);
      const input = yield* withPathFields(yield* read(request), yield* HttpRouter.params);
      return HttpServerResponse.jsonUnsafe(yield* perform(principal, input));
    }),
  );
});

export const operationRoutes: Layer.Layer<never, never, HttpRouter.HttpRouter | Supervisor> = Layer.effectDiscard(
  Effect.forEach(Record.keys(routes), addOperation),
);
