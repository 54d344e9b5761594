const refusals = ["invalid", "unauthorized", "forbidden", "not-found", "refused", "unavailable"] as const;

/** After `unreachable` or `unavailable`, a write may still have been stored. After any other code, nothing changed. */
export class HubError extends Error {
  override readonly name = "HubError";
  readonly code: (typeof refusals)[number] | "unreachable";

  constructor(code: HubError["code"], message: string, options?: ErrorOptions) {
    super(message, options);
    this.code = code;
  }
}

/** The hub's own refusal, if that is what a response's body holds. */
export const refusalIn = (body: unknown): HubError | undefined => {
  if (typeof body !== "object" || body === null || !("code" in body && "message" in body)) return undefined;
  const code = refusals.find((known) => known === body.code);
  return code && new HubError(code, String(body.message));
};
