export interface Consent {
  readonly connector: string;
  /** `OWNER/REPO` for GitHub; for a host's connector, whatever names the thing written to. */
  readonly repository: string;
}

const GITHUB_REPOSITORY = /^\w[\w-]*\/(?!\.\.?$|.*\.git$)[\w.-]+$/;
const ONE_NAME = /^[^\s*-][^\s*]*$/;

/**
 * Equal for two consents that mean the same. Null unless it names one repository: patterns, URLs and clone names
 * never do, so none can look like a grant.
 */
export const consentKey = ({ connector, repository }: Consent): string | null => {
  const name = repository.trim().toLowerCase();
  return (connector === "github" ? GITHUB_REPOSITORY : ONE_NAME).test(name) ? `${connector} ${name}` : null;
};
