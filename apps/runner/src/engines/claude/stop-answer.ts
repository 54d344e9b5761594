import type { Output } from "@runwarden/protocol";

/**
 * The answer to Claude Code's Stop hook: a reply with a false claim is sent back with the correction, and any other
 * gets `{}`. A reply that follows a block is not checked, so a wrong correction costs one turn and cannot loop.
 */
export const answerStopHook = async (
  payload: unknown,
  check: (text: string) => Promise<Output<"checkClaims">>,
): Promise<{ readonly decision?: "block"; readonly reason?: string }> => {
  const { stop_hook_active: again, last_assistant_message: text }: Record<string, unknown> = Object(payload);
  if (again === true || typeof text !== "string") return {};
  const { claims } = await check(text);
  if (claims.length === 0) return {};
  const corrections = claims.slice(0, 10).map(({ quote, correction }) => `- You wrote “${quote}” ${correction}`);
  const advice = "Correct your reply. If you meant something else, say what.";
  return {
    decision: "block",
    reason: ["Runwarden's records contradict your reply.", ...corrections, advice].join("\n"),
  };
};
