import { expect, it } from "vitest";
import { codexSettings, whyNotFlags } from "../src/flags.ts";

const why = (engine, line) => whyNotFlags(engine, line.split(" "));

it.each([
  "codex",
  "codex --sandbox read-only -a never -m x -c a=1 --config=b=2 -cc=3 --enable a --disable b --strict-config",
  "codex --no-alt-screen --no-daemon app-server --stdio --listen stdio://",
  "docker run --name codex-box -p 80:80 image codex -s read-only",
  "./my-codex --own-flag word -c",
])("takes %s", (line) => expect(why("codex", line)).toBeUndefined());

it.each([
  ["codex --oss", /^--oss would have no effect .* -c model_provider=/],
  ["npx @openai/codex@0.177.3 -m x --new", /^--new .* config.toml/],
  ["node /lib/codex.js -pwork", /^-p /],
  ["/bin/codex exec", /^exec /],
  ["codex --model", /^--model needs a value/],
  ["codex app-server --listen=unix://", /^--listen /],
  ["./wrapper --local-provider=ollama", /^--local-provider .* model_provider/],
  ["./wrapper --profile work", /^--profile .* -c KEY/],
  ["./wrapper --cd /a", /^--cd .* --dir/],
  ["./wrapper --worktree", /^--worktree .* --dir/],
  ["./wrapper --yolo", /^--yolo .* danger-full-access/],
  ["./wrapper --dangerously-bypass-approvals-and-sandbox", /sandbox would .* danger-full-access/],
  ["./wrapper --full-auto", /^--full-auto .* workspace-write/],
  ["./wrapper --search", /^--search .* web_search/],
  ...["--add-dir", "--approve-for-me", "--cloud", "--remote"].map((flag) => [`./wrapper ${flag}`, /config.toml/]),
])("refuses %s by name, and says what to do", (line, reason) => expect(why("codex", line)).toMatch(reason));

it("passes Claude Code all but the flags that Runwarden overrides or that leave the standard streams", () => {
  const same = "--input-format stream-json --output-format=stream-json --permission-prompt-tool stdio";
  expect(why("claude", `claude --model opus --resume x -p ${same}`)).toBeUndefined();
  const refused =
    "--input-format=text --output-format=json --permission-prompt-tool=mine --session-id --bg --background --cloud --desktop --environment --from-pr --remote-control --teleport --tmux";
  for (const word of refused.split(" ")) expect(why("claude", `claude ${word}`).split(" ")[0]).toBe(word.split("=")[0]);
});

it("reads the flags that a thread must be given again, and not a wrapper's", () => {
  const settings = { sandbox: "read-only", approvalPolicy: "never", model: "codex-1" };
  expect(codexSettings("sudo -s /bin/codex --sandbox=read-only -a never -mcodex-1 -c a=1".split(" "))).toEqual(
    settings,
  );
  expect(codexSettings("./wrapper -s read-only --ask-for-approval never --model codex-1".split(" "))).toEqual(settings);
  expect(codexSettings("docker run -m 2g codex app-server".split(" "))).toEqual({});
});
