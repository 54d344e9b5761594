import { once } from "node:events";
import { createServer } from "node:http";
import { describe, expect, it, onTestFinished } from "vitest";
import { askingEngine } from "../../apps/hub/test/page/stage.ts";
import {
  dialog,
  focused,
  goTo,
  heading,
  newTab,
  openCard,
  press,
  stage,
  started,
} from "../../apps/hub/test/page/tabs.ts";
import { eventually, machine } from "../e2e/fixture.ts";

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

  it("names each browser's token apart, and revokes the one that signs out", async () => {
    const { warden, page, link } = await stage();
    const phone = await newTab({ userAgent: "Mozilla/5.0 (iPhone; CPU iPhone OS 18_0 like Mac OS X) Safari/604.1" });
    await phone.goto(await link());
    await heading(phone, "Nothing needs you");
    const names = async () => (await warden.listTokens()).map(({ name }) => name).sort();
    const iphone = expect.stringMatching(/^page-safari-iphone-\w{4}$/);
    expect(await names()).toEqual([expect.stringMatching(/^page-chrome-linux-\w{4}$/), iphone]);

    const token = await page.evaluate(() => localStorage.getItem("runwarden.token"));
    await press(page, "Sign out");
    await heading(page, "Sign in");
    await expect.poll(names).toEqual([iphone]);
    const reply = await fetch(`${warden.url}/v1/status`, { headers: { authorization: `Bearer ${token}` } });
    expect(reply.status).toBe(401);

    await phone.route("**/v1/sign-out", (route) => route.abort());
    await press(phone, "Sign out");
    const [{ id }] = await warden.listTokens();
    await phone.getByRole("alert").getByText(`runwarden token revoke ${id}`).waitFor();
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

  await press(page, "Cancel run");
  await press(page, "Stop it");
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
  await page.getByLabel("Message to dev").fill("Half a thought");

  hub.signal(signal);
  await page.locator(".verdict").getByText("The hub is not answering").waitFor();
  expect(await page.innerText("body")).not.toMatch(/working|ready/i);
  expect(await page.getByLabel("Message to dev").inputValue()).toBe("Half a thought");
  await press(page, "Close");
  await heading(page, "The hub is not answering");

  if (signal === "SIGSTOP") hub.signal("SIGCONT");
  else await box.up("--port", hub.port);
  await page.getByText("Live", { exact: true }).waitFor();
  await eventually(async () => (await beat(Date.now())) && page.locator(".agent").getByText("Working").isVisible());
});

it("can be used by keyboard alone, and keeps focus while the page changes", async () => {
  const dev = askingEngine("codex", "Push to main?", { kind: "words", text: "Which version?" });
  const { warden, page, tell } = await stage({ engines: { dev } });
  const { run } = await warden.delegate({ agent: "dev", text: "Release" });
  await tell("old", {}, started(1));
  await page.getByLabel("Your answer").waitFor();
  const { keyboard } = page;
  const tabTo = async (wanted) => {
    for (let presses = 0; presses < 40 && (await focused(page)) !== wanted; presses++) await keyboard.press("Tab");
    expect(await focused(page)).toBe(wanted);
  };
  const enter = async (wanted) => {
    await tabTo(wanted);
    await page.locator(":focus:not([aria-disabled=true])").waitFor();
    await keyboard.press("Enter");
  };

  await keyboard.press("/");
  expect(await focused(page)).toBe("filter");
  await tabTo("Allow");
  await tell("stuck", {}, started(20));
  await heading(page, "2 things need you");
  await enter("Allow");
  await page.locator(".mark").getByText("Push to main?").waitFor({ state: "detached" });
  expect(await focused(page)).toBe("marks");
  await tabTo("Your answer");
  await keyboard.type("1/2");
  await enter("Answer");
  await heading(page, "1 thing needs you");
  expect(dev.answers).toEqual(["allow: Push to main?", "1/2: Which version?"]);

  await enter("Cancel run");
  await dialog(page, "Cancel this run?").waitFor();
  expect(await focused(page)).toBe("Go back");
  await keyboard.press("Escape");
  await page.getByRole("dialog").waitFor({ state: "hidden" });
  expect(await focused(page)).toBe("Cancel run");
  await enter("Cancel run");
  await enter("Stop it");
  await page.getByRole("status").getByText("Run stuck is stopping").waitFor();

  await tabTo("card-old");
  await tell("old", {}, [0, { type: "parked", reason: "engine_limit" }]);
  await page.locator(".card", { hasText: "old" }).getByText("Waiting", { exact: true }).waitFor();
  expect(await focused(page)).toBe("card-old");

  await enter(`card-${run}`);
  await dialog(page, "Release").getByLabel("The answer").waitFor();
  await page.getByLabel("The log's lines").waitFor();
  for (const stop of ["Retry", "Message to dev", "The answer", "Find in the log", "The log's lines"]) await tabTo(stop);
  await keyboard.press("Escape");
  await page.getByRole("dialog").waitFor({ state: "hidden" });
  expect(await focused(page)).toBe(`card-${run}`);

  await enter("History");
  await page.getByText("1 ended run").waitFor();
  await tabTo("Status");
  await keyboard.type("F");
  await page.getByText("0 ended runs").waitFor();
  for (const tab of ["Messages", "Filings"]) {
    await enter(tab);
    await page.getByRole("region", { name: tab }).waitFor();
  }
});

it("says every code in words, also one that is newer than the page, and filters by those words", async () => {
  const { page, tell } = await stage({ engines: { idle: askingEngine("codex") } });
  await tell("asks", {}, started(2), [1, { type: "parked", reason: "human" }]);
  await tell("quiet", {}, [30, { type: "started", streams: true }], [0, { type: "heartbeat" }]);
  for (const [run, words] of [
    ["asks", "A person's answer"],
    ["quiet", "Alive, but no activity for too long"],
  ]) {
    const sheet = await openCard(page, run);
    await sheet.locator("#facts").getByText(words).waitFor();
    expect(await sheet.textContent()).not.toMatch(/human|no_activity/);
    await press(page, "Close");
  }
  const found = async (words) => {
    await page.getByLabel("Filter").fill(words);
    return page.locator(".mark h3, .agent h3").allInnerTexts();
  };
  expect(await found("waiting for you")).toEqual(["asks"]);
  expect(await found("can take work")).toEqual(["idle"]);
  await found("");

  await page.route("**/v1/status", async (route) => {
    const status = await (await route.fetch()).json();
    const marks = ["outlived", "out_of_disk"].map((cause) => ({ ...status.marks[0], key: cause, cause }));
    await route.fulfill({ json: { ...status, marks } });
  });
  await expect
    .poll(() => page.locator(".cause .badge").allInnerTexts(), { timeout: 30_000 })
    .toEqual(["Given up, still running", "Out of disk"]);
  await page.unrouteAll({ behavior: "ignoreErrors" });
});

it("does not end a card's sentence inside a quotation", async () => {
  const { page, tell } = await stage();
  await tell("limited", {}, started(2), [
    1,
    { type: "parked", reason: "engine_limit", detail: "Limit hit. Try later" },
  ]);
  await page.getByText(/“Limit hit\. Try later”\), 1 min so far$/).waitFor();
});

it("leaves no entry in Back for the runs that were opened, and closes a run on Back", async () => {
  const { page, tell } = await stage();
  await tell("a", {}, started(0));
  await tell("b", {}, started(0));
  await goTo(page, "History");
  await goTo(page, "Now");
  for (const run of ["a", "b", "a"]) {
    const sheet = await openCard(page, run);
    await press(page, "Close");
    await sheet.waitFor({ state: "detached" });
  }
  const sheet = await openCard(page, "b");
  await page.goBack();
  await sheet.waitFor({ state: "detached" });
  await page.goBack();
  await page.getByText("0 ended runs").waitFor();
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
