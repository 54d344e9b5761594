import { writeFileSync } from "node:fs";
import { join } from "node:path";
import { startGitHubStandIn } from "@runwarden/github/stand-in";
import { expect, it, onTestFinished } from "vitest";
import { eventually, machine } from "../../e2e/fixture.ts";

const repository = "acme/app";
const request = { agent: "lead", tool: "github_create_issue", input: { title: "Login is slow", body: "Very." } };

async function start(github = {}, env = {}) {
  const server = await startGitHubStandIn();
  onTestFinished(server.close);
  const config = { github: { baseUrl: server.url, writeGapMs: 0, ...github }, timings: { filingLagMs: 100 } };
  return { server, box: machine({ config, env }) };
}

const addLead = (box) => box.client().putAgent({ agent: "lead", engine: "none", role: "lead", repository });
const consent = (box) => box.client().setConsent({ agent: "lead", connector: "github", repository });

it("files exactly one issue when the hub is killed after storing, before GitHub acts, and before it replies", async () => {
  const { server, box } = await start({}, { RUNWARDEN_GITHUB_TOKEN: "from-the-environment" });
  let hub = await box.up("--no-runner");
  await addLead(box);
  const { id } = await box.client().callTool(request);
  await hub.stop("SIGKILL");

  const posts = () => server.requests.filter(({ method }) => method === "POST").length;
  server.answer = ({ method }, serve) => {
    if (method === "GET") return serve();
    if (posts() > 1) serve();
    return new Promise(() => {});
  };
  for (const count of [1, 2]) {
    hub = await box.up("--no-runner");
    await consent(box);
    await eventually(() => posts() === count);
    await hub.stop("SIGKILL");
  }

  await box.up("--no-runner");
  const url = await eventually(async () => (await box.client().getFiling({ filing: id })).url);
  expect(server.issues).toMatchObject([{ html_url: url }]);
  expect(server.requests.map(({ method }) => method)).toEqual(["POST", "GET", "POST", "GET"]);
  expect(server.requests[0].headers.authorization).toBe("Bearer from-the-environment");
  expect(await box.client().listMessages({ to: "lead" })).toHaveLength(1);
});

it("lets the owner see, drop and retry a filing, with a token file as an editor saves it", async () => {
  const { server, box } = await start({ tokenFile: "github.token" });
  expect((await box.cli(["up", "--port", "0"])).stderr).toContain("Cannot read github.tokenFile");
  writeFileSync(join(box.home, "github.token"), "\ufefffrom-a-file\r\n");
  await box.up("--no-runner");
  await addLead(box);
  const { id } = await box.client().callTool(request);
  const [listed, shown] = await Promise.all([box.ok("filings"), box.ok("filings", "show", id)]);
  expect(listed).toMatch(/needs-consent +lead +acme\/app +“Login is slow”/);
  expect(shown).toContain("│ Very.");
  expect(await box.ok("filings", "drop", id)).toContain("will not be filed");
  expect((await consent(box)).released).toEqual([]);
  await box.ok("filings", "retry", id);
  await eventually(() => server.issues.length === 1);
  expect(server.requests[0].headers.authorization).toBe("Bearer from-a-file");
});
