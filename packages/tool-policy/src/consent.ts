export interface Consent {
  readonly connector: string;
  /** `OWNER/REPO` for GitHub; for a host's connector, whatever names the thing written to. */
  readonly repository: string;
}

const folded = (repository: string): string => repository.trim().toLowerCase();

export const sameConsent = (a: Consent, b: Consent): boolean =>
  a.connector === b.connector && folded(a.repository) === folded(b.repository);

/** Whether a consent names one repository. Patterns, URLs and clone names never do, so none can look like a grant. */
export const wellFormed = ({ connector, repository }: Consent): boolean =>
  (connector === "github" ? /^\w[\w-]*\/(?!\.\.?$|.*\.git$)[\w.-]+$/ : /^[^\s*-][^\s*]*$/).test(folded(repository));
