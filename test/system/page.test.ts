import { once } from "node:events";
import { createServer } from "node:http";
import { startGitHubStandIn } from "@runwarden/github/stand-in";
import { afterAll, beforeAll, describe, expect, it, onTestFinished } from "vitest";
import { askingEngine, launchChromium, startHub } from "../../apps/hub/test/page/stage.ts";
import { eventually, machine } from "../e2e/fixture.ts";

let browser: Awaited<ReturnType<typeof launchChromium>>;
beforeAll(async () => {
  browser = await launchChromium();
});
afterAll(() => browser?.close());

/** A tab in a new profile. Its test fails on any uncaught error or breach of the content security policy. */
async function newTab(options = {}) {
  const context = await browser.newContext(options);
  const page = await context.newPage();
  const faults = [];
  page.on("pageerror", (error) => faults.push(error.message));
  page.on("console", (line) => /Content Security Policy|Trusted/.test(line.text()) && faults.push(line.text()));
  onTestFinished(async () => {
    await context.close();
    expect(faults).toEqual([]);
  });
  return page;
}

async function stage(options = {}, tab = {}) {
  const hub = await startHub(options);
  onTestFinished(hub.warden.close);
  const page = await newTab(tab);
  await page.goto(await hub.link());
  await page.getByText("Live", { exact: true }).waitFor();
  return { ...hub, page };
}

const heading = (page, name) => page.getByRole("heading", { name, level: 1 }).waitFor();
const press = (page, name) => page.getByRole("button", { name, exact: true }).click();
const focused = (page) => page.evaluate(() => document.activeElement.id || document.activeElement.textContent);
const started = (ago) => [ago, { type: "started" }];

describe("signing in", () => {
  it("works once by the link that up prints, and leaves no token in an address, the history or the output", async () => {
    const box = machine();
    const hub = box.start(["up", "--port", "0"]);
    const [link, url, secret] = await hub.says(/(http:\S+)\/#sign-in=(\S+)/);
    const page = await newTab();
    const requests = [];
    page.on("request", (request) => requests.push(request));
    await page.goto(link);
    await page.getByRole("heading", { name: "Add your first agent" }).waitFor();
    await page.getByText("agent add coder").waitFor();

    const { entries } = await (await page.context().newCDPSession(page)).send("Page.getNavigationHistory");
    expect(entries.map((entry) => entry.url)).toEqual(["about:blank", `${url}/`]);
    for (const request of requests) {
      expect(new URL(request.url()).origin).toBe(url);
      expect(`${request.url()} ${request.headers().referer}`).not.toContain(secret);
    }
    const kept = await page.evaluate(() => JSON.stringify(localStorage));
    expect(kept + hub.output.stdout + hub.output.stderr).not.toContain(box.token());
    await page.goto(link);
    await page.reload();
    await heading(page, "Nothing needs you");

    const second = await newTab();
    await second.goto(link);
    await second.getByRole("alert").getByText("That link has been used").waitFor();
    await second.goto((await box.ok("page")).trim());
    await heading(second, "Nothing needs you");
  });

  it("takes a pasted owner's token, and asks again once its own is revoked", async () => {
    const { warden, page, tell } = await stage();
    await tell("secret-plan", {}, started(0));
    await page.getByRole("link", { name: "secret-plan" }).waitFor();
    await warden.revokeToken({ id: (await warden.listTokens())[0].id });
    await heading(page, "Sign in");
    expect(await page.innerText("body")).not.toContain("secret-plan");

    const paste = async (token) => {
      await page.getByLabel("Or paste").fill(token);
      await page.keyboard.press("Enter");
    };
    await paste("wröng");
    await page.getByText("The hub does not know that token.").waitFor();
    await paste(` ${(await warden.createToken({ kind: "owner", name: "me" })).token} `);
    await page.getByRole("link", { name: "secret-plan" }).waitFor();
  });
});

it("shows a stall that time alone brings, without a reload, and cancels the run", async () => {
  const { warden, page, tell } = await stage({ policy: { stalledAfterMs: 5_000 } });
  // With no stream of changes, only the page's own timer can find it.
  await page.route("**/v1/changes", () => {});
  await page.reload();
  await page.evaluate(() => Object.assign(window, { sameDocument: true }));
  const beat = setInterval(() => tell("deploy", { title: "Deploy" }, [0, { type: "heartbeat" }]), 200);
  await page
    .locator(".card")
    .getByText("Working")
    .waitFor()
    .finally(() => clearInterval(beat));

  await heading(page, "1 thing needs you");
  expect(await page.innerText(".mark")).toMatch(/Stalled\s+for \d+ s\s+Deploy\s+.*no sign of life/is);
  await page.getByRole("img", { name: /^Timeline: working \d+ s, stalled \d+ s$/ }).waitFor();
  expect(await page.evaluate(() => [window.sameDocument, document.title])).toEqual([
    true,
    "1 thing needs you · Runwarden",
  ]);

  page.once("dialog", (question) => question.accept());
  await press(page, "Cancel run");
  await page.getByRole("status").getByText("Run deploy is stopping").waitFor();
  expect((await warden.getRun({ run: "deploy" })).card.stopping).toBe(true);
  await press(page, "Dismiss");
  await heading(page, "Nothing needs you");
});

it("shows a change as the hub announces it, with no timer to help", async () => {
  const { page, tell } = await stage();
  await page.addInitScript(() => Object.assign(window, { setInterval: () => 0 }));
  await page.reload();
  for (const run of ["first", "second"]) {
    await tell(run, {}, started(0));
    await page.getByRole("link", { name: run }).waitFor();
  }
});

it("gives each answer to the question that was on screen", async () => {
  const dev = askingEngine("codex", "Drop the database?", "List the files?");
  const { warden, page } = await stage({ engines: { dev } });
  await warden.delegate({ agent: "dev", text: "Tidy up" });
  await page.locator(".mark").getByText("List the files?").waitFor();
  await press(page, "Allow");
  await page.locator(".mark").getByText("Drop the database?").waitFor();
  await press(page, "Deny");
  await page.locator(".card").getByText("Completed", { exact: true }).waitFor();
  expect(dev.answers).toEqual(["allow List the files?", "deny Drop the database?"]);
  await heading(page, "Nothing needs you");
});

it("retries a failed message from its mark", async () => {
  const { warden, page } = await stage({ engines: { dev: askingEngine("codex") } });
  await warden.delegate({ agent: "dev", text: "Work" });
  const { id } = await warden.send({ to: "dev", text: "Hello", via: "tmux" });
  await page.locator(".mark").getByText("Message failed").waitFor();
  const tried = async () => (await warden.getMessage({ message: id })).attempts.length;
  const before = await tried();
  await press(page, "Retry");
  await eventually(async () => (await tried()) > before);
});

it("retries a failed filing from its mark", async () => {
  const github = await startGitHubStandIn();
  onTestFinished(github.close);
  github.answer = () => ({ status: 410, body: { message: "Issues are disabled for this repo" } });
  const { warden, page } = await stage({ github: { token: "any", baseUrl: github.url, writeGapMs: 0 } });
  await warden.putAgent({ agent: "lead", engine: "none", role: "lead", repository: "acme/app" });
  await warden.setConsent({ agent: "lead", connector: "github", repository: "acme/app" });
  await warden.callTool({ agent: "lead", tool: "github_create_issue", input: { title: "Crash", body: "On start." } });
  await page.locator(".mark").getByText("could not be filed").waitFor();
  github.answer = (_, serve) => serve();
  await press(page, "Retry");
  await heading(page, "Nothing needs you");
  await eventually(() => github.issues.length === 1);
});

it("gives consent only after showing what will be filed", async () => {
  const github = await startGitHubStandIn();
  onTestFinished(github.close);
  const { warden, page } = await stage({ github: { token: "any", baseUrl: github.url } });
  await warden.putAgent({ agent: "lead", engine: "none", role: "lead", repository: "acme/app" });
  await warden.callTool({ agent: "lead", tool: "github_create_issue", input: { title: "Crash", body: "On start." } });
  let asked = "";
  page.once("dialog", (question) => {
    asked = question.message();
    question.dismiss();
  });
  await press(page, "Give consent");
  await page.getByText("No consent was given.").waitFor();
  expect(asked).toMatch(/lead write to acme\/app.*Crash.*On start/s);
  expect((await warden.toolVerdicts({ agent: "lead" })).consents).toEqual([]);

  page.once("dialog", (question) => question.accept());
  await press(page, "Give consent");
  await eventually(() => github.issues[0]?.title === "Crash");
  await heading(page, "Nothing needs you");
});

it("tells an idle agent from an offline one by word and by shape", async () => {
  const { warden, page } = await stage({ engines: { idle: askingEngine("codex") } });
  await warden.putAgent({ agent: "away", engine: "codex", runner: "far" });
  const look = (name) =>
    page.locator(".agent", { has: page.getByRole("heading", { name }) }).evaluate((tile) => ({
      word: tile.querySelector(".badge").textContent,
      border: getComputedStyle(tile).borderStyle,
      text: tile.textContent,
    }));
  expect(await look("idle")).toEqual({
    word: "Ready",
    border: "solid",
    text: expect.stringContaining("can take work"),
  });
  expect(await look("away")).toEqual({
    word: "Offline",
    border: "dashed",
    text: expect.stringContaining("runner --hub"),
  });
});

it("keeps markup from an agent as text, and fits it on a phone", async () => {
  const markup = `<img src=x onerror="window.hit=1"><script>window.hit=1</script><b>${"long".repeat(30)}</b>`;
  const phone = { viewport: { width: 360, height: 700 } };
  const { warden, page, tell } = await stage({ engines: { dev: askingEngine("codex", markup) } }, phone);
  const { run } = await warden.delegate({ agent: "dev", text: markup });
  await page.getByRole("button", { name: "Allow" }).waitFor();
  await warden.send({ to: "dev", text: markup });
  // Cards reach the page made inert. An operation's name is a raw fact, so only the page protects it.
  await tell("raw", { title: markup }, [0, { type: "operation_started", id: "1", name: markup }]);
  await page.locator("#card-raw").click();
  await page.locator(".evidence").getByText('<img src=x onerror="window.hit=1">').waitFor();
  await press(page, "Close");
  await page.locator(`#card-${run}`).click();
  await page.locator(".message").getByText("onerror").waitFor();

  expect(await page.locator("body :is(script, b, img:not(.brand img))").count()).toBe(0);
  const measured = await page.evaluate(() => ({
    hit: window.hit,
    overflow: [document.documentElement, document.querySelector("dialog")].map(
      (box) => box.scrollWidth - box.clientWidth,
    ),
  }));
  expect(measured).toEqual({ hit: undefined, overflow: [0, 0] });
});

it("lets a page of another origin neither act, read nor frame, in a browser that is signed in", async () => {
  const { warden, page, tell } = await stage();
  await tell("deploy", {}, started(0));
  const other = createServer((_, response) => response.setHeader("content-type", "text/html").end("<p>Elsewhere"));
  await once(other.listen(0, "127.0.0.1"), "listening");
  onTestFinished(() => void other.close().closeAllConnections());
  const token = await page.evaluate(() => localStorage.getItem("runwarden.token"));
  const visitor = await page.context().newPage();
  await visitor.goto(`http://127.0.0.1:${other.address().port}`);

  const attempt = ([url, token]) => {
    const cancel = `${url}/v1/runs/deploy/cancel`;
    const requests = [
      fetch(cancel, { method: "POST", mode: "no-cors", credentials: "include" }),
      fetch(`${url}/v1/status`, { credentials: "include" }),
      fetch(cancel, { method: "POST", headers: { authorization: `Bearer ${token}` } }),
    ];
    return Promise.all(
      requests.map((request) =>
        request.then(
          ({ status }) => status,
          () => "blocked",
        ),
      ),
    );
  };
  expect(await visitor.evaluate(attempt, [warden.url, token])).toEqual([0, "blocked", "blocked"]);
  await visitor.setContent(
    `<iframe src="${warden.url}/"></iframe><form method="post" action="${warden.url}/v1/runs/deploy/cancel"><button>Go</button></form>`,
  );
  expect(await visitor.frames()[1].locator(".brand").count()).toBe(0);
  const [posted] = await Promise.all([visitor.waitForResponse(/cancel/), press(visitor, "Go")]);
  expect(posted.status()).toBe(403);
  expect((await warden.getRun({ run: "deploy" })).card.stopping).toBe(false);
  expect((await page.evaluate(attempt, [warden.url, token]))[2]).toBe(200);
});

it.each(["SIGKILL", "SIGSTOP"])("stops saying working when the hub is lost to %s, and recovers", async (signal) => {
  const box = machine();
  const hub = await box.up();
  await box.client().putAgent({ agent: "dev", engine: "none" });
  const beat = (seq) => box.client().report({ run: "r", agent: "dev", source: "t", seq, event: { type: "heartbeat" } });
  await beat(1);
  const page = await newTab();
  await page.goto((await box.ok("page")).trim());
  await page.locator("#card-r").click();
  await page.locator(".verdict").getByText("Working", { exact: true }).waitFor();

  hub.signal(signal);
  await page.locator(".verdict").getByText("The hub is not answering").waitFor();
  expect(await page.innerText("body")).not.toMatch(/working|ready/i);
  await press(page, "Close");
  await heading(page, "The hub is not answering");

  if (signal === "SIGSTOP") hub.signal("SIGCONT");
  else await box.up("--port", hub.port);
  await page.getByText("Live", { exact: true }).waitFor();
  await eventually(async () => (await beat(Date.now())) && page.locator(".agent").getByText("Working").isVisible());
});

it("can be used by keyboard alone, and keeps focus while the page changes", async () => {
  const dev = askingEngine("codex", "Push to main?");
  const { warden, page, tell } = await stage({ engines: { dev } });
  const { run } = await warden.delegate({ agent: "dev", text: "Release" });
  await tell("old", {}, started(1));
  await page.getByRole("button", { name: "Allow" }).waitFor();
  const tabTo = async (wanted) => {
    for (let presses = 0; presses < 20 && (await focused(page)) !== wanted; presses++) await page.keyboard.press("Tab");
    expect(await focused(page)).toBe(wanted);
  };

  await page.keyboard.press("/");
  expect(await focused(page)).toBe("filter");
  await tabTo("Allow");
  await tell("stuck", {}, started(20));
  await heading(page, "2 things need you");
  await page.keyboard.press("Enter");
  await heading(page, "1 thing needs you");
  expect(dev.answers).toEqual(["allow Push to main?"]);
  expect(await focused(page)).toBe("marks");

  await tabTo("card-old");
  await tell("old", {}, [0, { type: "parked", reason: "engine_limit" }]);
  await page.locator(".card", { hasText: "old" }).getByText("Waiting", { exact: true }).waitFor();
  expect(await focused(page)).toBe("card-old");

  await tabTo(`card-${run}`);
  await page.keyboard.press("Enter");
  await page.getByRole("dialog", { name: "Release" }).getByText("Last sign of life").waitFor();
  await page.keyboard.press("Escape");
  await page.getByRole("dialog").waitFor({ state: "hidden" });
  expect(await focused(page)).toBe(`card-${run}`);
});

it("stays usable with 1,000 agents: attention first, a small document, a filter, and scroll kept", async () => {
  const { warden, page, tell } = await stage();
  const names = Array.from({ length: 1_000 }, (_, n) => `agent-${n}`);
  await Promise.all(names.map((agent) => warden.putAgent({ agent, engine: "none" })));
  await Promise.all(names.map((agent) => tell(`run-${agent}`, { agent }, started(agent === "agent-987" ? 20 : 0))));
  await page.locator(".tally").getByText("999 working").waitFor();
  await heading(page, "1 thing needs you");
  expect(await page.locator(".agent").first().innerText()).toMatch(/agent-987\s+Stalled/);
  expect(await page.locator("*").count()).toBeLessThan(1_000);

  await page.locator("#agents").getByRole("button", { name: "Show more (976 left)" }).click();
  const tile = page.locator(".agent").nth(40);
  await tile.evaluate((node) => node.scrollIntoView());
  const watched = await tile.elementHandle();
  const before = await watched.boundingBox();
  await tell("late", {}, started(20));
  await heading(page, "2 things need you");
  expect(Math.abs((await watched.boundingBox()).y - before.y)).toBeLessThan(2);

  await page.getByLabel("Filter").pressSequentially("AGENT-613");
  expect(await page.locator(".agent h3").allInnerTexts()).toEqual(["agent-613"]);
  expect(await page.locator(".card h4").allInnerTexts()).toEqual(["run-agent-613"]);
});
