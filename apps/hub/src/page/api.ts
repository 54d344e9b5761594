/** The hub's HTTP API. The token goes in a header, never in a cookie, so no other origin can send it. */
import type { Input, Operation, Output } from "@runwarden/protocol";
import { changesPath, hasBody, pathFields, routes } from "@runwarden/protocol/routes";

/** A frozen hub still accepts connections, so only a deadline finds it. */
export const answerWithinMs = 6_000;

/** An order may wait for its runner's reply. */
const actWithinMs = 30_000;

/** The hub answered, and said no. */
export class Refusal extends Error {
  readonly status: number;

  constructor(status: number, message: string) {
    super(message);
    this.status = status;
  }
}

export const isUnauthorized = (error: unknown): boolean => error instanceof Refusal && error.status === 401;

export const faultOf = (error: unknown): string =>
  error instanceof Refusal ? error.message : "The hub did not answer.";

/** Paths are relative, so the page also works below a proxy's prefix. */
const ask = (token: string, path: string, init: RequestInit): Promise<Response> =>
  fetch(`.${path}`, { ...init, headers: { authorization: `Bearer ${token}` } });

export const callWith = async <O extends Operation>(
  token: string,
  operation: O,
  input: Input<O>,
): Promise<Output<O>> => {
  const route = routes[operation];
  const fields = new Map(Object.entries(input).filter(([, value]) => value !== undefined));
  let path: string = route.path;
  for (const name of pathFields(route)) {
    path = path.replace(`:${name}`, encodeURIComponent(String(fields.get(name))));
    fields.delete(name);
  }
  if (!hasBody(route) && fields.size > 0) path += `?${new URLSearchParams([...fields])}`;
  const response = await ask(token, path, {
    method: route.method,
    body: hasBody(route) ? JSON.stringify(Object.fromEntries(fields)) : null,
    signal: AbortSignal.timeout(route.method === "GET" ? answerWithinMs : actWithinMs),
  });
  const body = await response.json();
  if (!response.ok) throw new Refusal(response.status, String(body.message));
  return body;
};

/** Calls back on each server-sent event until the stream ends. `EventSource` cannot send a header. */
export const watchChanges = async (token: string, signal: AbortSignal, changed: () => void): Promise<void> => {
  const reader = (await ask(token, changesPath, { signal })).body?.getReader();
  while (reader && !(await reader.read()).done) changed();
};
