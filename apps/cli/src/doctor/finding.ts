export interface Finding {
  readonly area: "config" | "hub" | "tokens" | "database" | "engines" | "hooks";
  readonly message: string;
  /** Null when all is well. */
  readonly fix: string | null;
}

export const fine = (area: Finding["area"], message: string): Finding => ({ area, message, fix: null });

export const fault = (area: Finding["area"], message: string, fix: string): Finding => ({ area, message, fix });
