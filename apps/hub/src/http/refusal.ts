import type { Failure } from "@runwarden/supervisor";
import * as HttpServerResponse from "effect/http/HttpServerResponse";

export const statuses: Readonly<Record<Failure["code"], number>> = {
  invalid: 400,
  unauthorized: 401,
  forbidden: 403,
  "not-found": 404,
  refused: 409,
  unavailable: 503,
};

/** The one shape of every error. */
export const refusal = (
  { code, message }: Pick<Failure, "code" | "message">,
  status: number = statuses[code],
): HttpServerResponse.HttpServerResponse =>
  HttpServerResponse.jsonUnsafe(
    { code, message },
    { status, headers: code === "unauthorized" ? { "www-authenticate": "Bearer" } : {} },
  );
