/** Every size and depth limit. Each is set above real use, and a refusal names the one that was hit. */
export const limits = {
  bodyBytes: 4 * 1024 * 1024,
  requestsPerToken: 1_000,
  bodyBytesPerToken: 64 * 1024 * 1024,
  frameBytes: 4 * 1024 * 1024,
  eventsPerRequest: 1_000,
  /** Ten years. */
  eventDistanceMs: 3_653 * 86_400_000,
  reportsPerFrame: 200,
  attemptsPerResult: 32,
  nameCharacters: 64,
  idCharacters: 128,
  messageCharacters: 256_000,
  /** The longest message, in its blocks, or an objective behind its two standing notes. */
  commandCharacters: 300_000,
  noteCharacters: 4_000,
  titleCharacters: 200,
  progressCharacters: 300,
  issueTitleCharacters: 256,
  /** GitHub takes 65,536, and the rest is room for a filing's marker. */
  issueBodyCharacters: 65_000,
  optionsPerQuestion: 64,
  questionsPerRun: 16,
  unfiledPerAgent: 200,
  agentsPerRunner: 2_000,
  queuedMessagesPerAgent: 1_000,
} as const;
