/** Who is asking. `token` is the hash of the token that said so; an embedding host vouches without one. */
export type Principal =
  | { readonly kind: "owner"; readonly token?: string }
  | { readonly kind: "agent" | "runner"; readonly name: string; readonly token?: string };

/** The caller who may do everything. */
export const owner: Principal = { kind: "owner" };
