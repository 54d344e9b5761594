/** An agent that should reach GitHub by itself is given a token of its own. */
const ownersOnly = /^(RUNWARDEN_.*|(GH|GITHUB)_(ENTERPRISE_)?TOKEN)$/;

/** The runner's variables without its owner's credentials, and then the agent's `own`, which cannot name the hub's token. */
export const engineEnvironment = (
  inherited: Readonly<Record<string, string | undefined>>,
  own: Readonly<Record<string, string>>,
): Record<string, string> => {
  const variables: Record<string, string> = {};
  for (const [name, value] of Object.entries(inherited)) {
    if (value !== undefined && !ownersOnly.test(name)) variables[name] = value;
  }
  Object.assign(variables, own);
  delete variables.RUNWARDEN_TOKEN;
  return variables;
};
