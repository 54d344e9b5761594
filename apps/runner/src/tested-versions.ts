/** By program: the version that the system tests install and drive. */
export const testedVersions = {
  claude: "2.1.358",
  codex: "0.177.3",
  "codex-acp": "2.13.0",
  gemini: "0.72.0",
  opencode: "1.19.5",
};
