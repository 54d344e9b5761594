/** ACP reports a session's cost from its very start, so a token also holds how much of that was already counted. */

export const resumeToken = (sessionId: string, cost: number): string => `${cost} ${sessionId}`;

export const readResumeToken = (token: string): { readonly sessionId: string; readonly cost: number } => {
  const space = token.indexOf(" ");
  return { sessionId: token.slice(space + 1), cost: Number(token.slice(0, space)) || 0 };
};
