/** The OpenAPI document, from the same two tables as the routes. */
import { type Operation, operations } from "@runwarden/protocol";
import { ReportedEvent } from "@runwarden/protocol/internal";
import { hasBody, pathFields, reloadPath, routes } from "@runwarden/protocol/routes";
import * as HttpApi from "effect/http-api/HttpApi";
import * as HttpApiEndpoint from "effect/http-api/HttpApiEndpoint";
import * as HttpApiGroup from "effect/http-api/HttpApiGroup";
import * as HttpApiSchema from "effect/http-api/HttpApiSchema";
import * as OpenApi from "effect/http-api/OpenApi";
import * as Record from "effect/Record";
import * as Schema from "effect/Schema";
import { statuses } from "./route.ts";

const errors = [...Record.toEntries(statuses), ["invalid", 413] as const].map(([code, status]) =>
  Schema.Struct({ code: Schema.Literal(code), message: Schema.String })
    .annotate({ identifier: `Error${status}`, description: status === 413 ? "The body is too large" : code })
    .pipe(HttpApiSchema.status(status)),
);

const structOf = (fields: Record<string, Schema.Top>): Schema.Top | undefined =>
  Record.isEmptyRecord(fields) ? undefined : Schema.Struct(fields);

const described = (summary: string): ReturnType<typeof OpenApi.annotations> =>
  OpenApi.annotations({ summary, override: { security: [{ token: [] }] } });

const endpointOf = (operation: Operation): HttpApiEndpoint.Constraint => {
  const route = routes[operation];
  const { summary, input, output } = operations[operation];
  const fields: Record<string, Schema.Top> = input.fields;
  const inPath = pathFields(route);
  const params = structOf(Record.filter(fields, (_, name) => inPath.includes(name)));
  const rest =
    operation === "report"
      ? Schema.Union([ReportedEvent, operations.report.input.fields.events, input])
      : structOf(Record.filter(fields, (_, name) => !inPath.includes(name)));
  return HttpApiEndpoint.make(route.method)(operation, route.path, {
    params,
    ...(hasBody(route) ? { payload: rest } : { query: rest }),
    success: output,
    error: errors,
  }).annotateMerge(described(summary));
};

const reload = HttpApiEndpoint.post("reload", reloadPath, {
  success: Schema.Struct({ needRestart: Schema.Array(Schema.String) }),
  error: errors,
}).annotateMerge(described("Read the config file again."));

export const openApiDocument = (): object => {
  const others = Record.keys(routes).filter((operation) => operation !== "report");
  const group = HttpApiGroup.make("operations", { topLevel: true }).add(
    endpointOf("report"),
    ...others.map(endpointOf),
    reload,
  );
  const spec = OpenApi.fromApi(
    HttpApi.make("runwarden")
      .add(group)
      .annotateMerge(OpenApi.annotations({ title: "Runwarden", version: "1" })),
  );
  return {
    ...spec,
    components: { ...spec.components, securitySchemes: { token: { type: "http", scheme: "bearer" } } },
  };
};
