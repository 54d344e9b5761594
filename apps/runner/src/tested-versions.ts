/** By program: the version that the system tests install and drive. */
export const testedVersions = {
  claude: "2.1.358",
  codex: "0.177.3",
  opencode: "1.19.5",
};
