/** A run's view on the status page, and the history of runs. */
import { expect, it } from "vitest";
import { askingEngine, operation, scriptedEngine, turnEnded } from "../../apps/hub/test/page/stage.ts";
import { dialog, ended, goTo, openCard, press, stage, started } from "../../apps/hub/test/page/tabs.ts";

it("finds every ended run by agent, status, time and text, in pages, and counts them", async () => {
  const { warden, page, tell } = await stage();
  // The other agent is not registered.
  await warden.putAgent({ agent: "odd", engine: "none" });
  for (let n = 0; n < 60; n++) {
    const ago = (59 - n) * 7;
    const about = { agent: n % 2 ? "odd" : "even", title: `Task ${n}` };
    await tell(`r${n}`, about, started(ago + 1), ended(ago, n % 15 ? "completed" : "failed", `Outcome <${n}>`));
  }
  await goTo(page, "History");
  const titles = () => page.locator(".ended a").allInnerTexts();
  const finds = (...numbers) => expect.poll(titles, { timeout: 30_000 }).toEqual(numbers.map((n) => `Task ${n}`));
  const downFrom = (first, length) => Array.from({ length }, (_, index) => first - index);

  await page.getByText("60 ended runs").waitFor();
  await finds(...downFrom(59, 25));
  await press(page, "Older");
  await finds(...downFrom(34, 25));
  await press(page, "Older");
  await finds(...downFrom(9, 10));
  await press(page, "Newer");
  await finds(...downFrom(34, 25));

  await page.getByLabel("Status").selectOption("Failed");
  await finds(45, 30, 15, 0);
  await page.getByText("4 ended runs").waitFor();
  await page.getByLabel("Agent").selectOption("even");
  await finds(30, 0);
  await page.getByRole("link", { name: "Task 0" }).click();
  await dialog(page, "Task 0").getByLabel("The answer").getByText("Outcome <0>").waitFor();
  await press(page, "Close");

  await page.getByLabel("Status").selectOption("Any status");
  await page.getByLabel("Time").selectOption("Last hour");
  await finds(58, 56, 54, 52);
  await page.getByLabel("Search").fill("task 54");
  await finds(54);
});

it("shows the error with which a long output ends", async () => {
  const { page, tell } = await stage();
  const output = `${"compiling one more module\n".repeat(2_000)}error: disk quota exceeded`;
  await tell("build", {}, started(1), ended(0, "failed", output));
  const sheet = await openCard(page, "build");
  const answer = sheet.getByLabel("The answer");
  expect(await answer.innerText()).toBe(output);
  expect(await answer.evaluate((box) => box.scrollHeight - box.scrollTop - box.clientHeight)).toBeLessThan(2);
  expect(await sheet.locator(".verdict").innerText()).toContain("disk quota exceeded");
});

it("opens a log that holds a time which no date can", async () => {
  const { page, tell } = await stage();
  await tell("old", {}, started(1));
  // The last release stored such times. This one refuses them, so the reply is staged.
  const json = { events: [{ type: "started", at: -1.8e18 }], omitted: 0, next: 1 };
  await page.route("**/v1/runs/old/events", (route) => route.fulfill({ json }));
  const sheet = await openCard(page, "old");
  expect(await sheet.locator(".entry").first().innerText()).toMatch(/an unreadable time\s+Started/);
});

it("shows a run's log live, then its answer, evidence and cost, and acts on it from there", async () => {
  const heard = [];
  let emit;
  const engine = scriptedEngine("codex", (given, text) => {
    emit = given;
    heard.push(text);
  });
  const check = {
    command: "npm test",
    tries: 0,
    budgetMs: 60_000,
    run: async () => ({ ended: "failed", exitCode: 1, output: "FAIL sum.test.js\n1 test failed" }),
  };
  const files = [{ path: "src/sum.js", added: 3, removed: 1 }, { path: "logo.png" }];
  const gather = async () => ({ finish: async () => ({ folderRead: true, files, commits: [], uncommitted: 1 }) });
  const { warden, page, tell } = await stage({ engines: { dev: { ...engine, check, gather } } });
  const { run } = await warden.delegate({ agent: "dev", text: "Fix the sum\n\n- and keep the API" });
  const sheet = await openCard(page, run);
  const log = sheet.getByLabel("The log's lines");
  await expect.poll(() => heard.length).toBe(1);
  expect(await sheet.getByLabel("The objective").innerText()).toBe("Fix the sum\n\n- and keep the API");

  emit({ type: "said", text: "I will run the tests." });
  for (const event of operation("1", "Bash", "npm test -- sum", { failed: true, exitCode: 2 })) emit(event);
  await log.getByText("failed, exit code 2").waitFor();
  await tell(run, {}, [0, { type: "recovery", step: "nudge", why: "it repeated itself" }]);
  await log.getByText("it repeated itself").waitFor();
  expect(await log.innerText()).toMatch(/I will run the tests.*Bash npm test -- sum.*Recovery: Nudged it/s);

  await sheet.getByLabel("Message to dev").fill("Mind the gap");
  await press(sheet, "Send");
  await sheet.locator(".message").getByText("Delivered", { exact: true }).waitFor();
  expect(heard[1]).toContain("Mind the gap");
  expect(await sheet.getByLabel("Message to dev").inputValue()).toBe("");

  emit({ type: "usage", tokens: 12_345, cost: 0.42 });
  emit(turnEnded("completed", "Fixed:\n\n    return a + b;"));
  await sheet.locator("#done").getByText("Refuted").waitFor();
  expect(await sheet.getByLabel("The answer").innerText()).toBe("Fixed:\n\n    return a + b;");
  expect(await sheet.locator("#done").innerText()).toMatch(
    /left work uncommitted.*npm test.*1 test failed.*sum\.js\s+\+3 −1\s+logo\.png\s+lines not counted/s,
  );
  expect(await sheet.locator(".verdict").innerText()).toContain("$0.42 · 12,345 tokens");

  await press(sheet, "Continue");
  await expect.poll(() => heard[2], { timeout: 30_000 }).toContain("go on from there");
  await sheet.locator(`#tree-${run}`).waitFor();
  await press(sheet, "Cancel run");
  await press(page, "Stop it");
  await sheet.locator(".verdict .badge").getByText("Cancelled").waitFor();
  await sheet.locator(`#tree-${run}`).click();
  await sheet.locator("#done").getByText("Refuted").waitFor();
  await press(sheet, "Retry");
  await sheet.getByRole("button", { name: "Cancel run" }).waitFor();
  expect((await warden.getResult({ run })).children).toHaveLength(2);
});

it("keeps markup in an approval, a diff, a command, a message and an answer as text, and fits it on a phone", async () => {
  const markup = `<img src=x onerror="window.hit=1"><script>window.hit=1</script><b>${"long".repeat(30)}</b>`;
  const diff = `@@\n-${markup}\n+${markup}`;
  const phone = { viewport: { width: 360, height: 700 } };
  const { warden, page, tell } = await stage({ engines: { dev: askingEngine("codex", markup, diff) } }, phone);
  const isInert = async () => {
    expect(await page.locator("body :is(script, b, img:not(.brand img))").count()).toBe(0);
    const measured = await page.evaluate(() => ({
      hit: window.hit,
      overflow: [...document.querySelectorAll("html, dialog")].filter((box) => box.scrollWidth > box.clientWidth)
        .length,
    }));
    expect(measured).toEqual({ hit: undefined, overflow: 0 });
  };
  const { run } = await warden.delegate({ agent: "dev", text: markup });
  await page.locator("ins").waitFor();
  expect(await page.locator(".question blockquote").allInnerTexts()).toEqual([markup, diff]);
  await warden.send({ to: "dev", text: markup });
  await (await openCard(page, run)).getByLabel("The objective").getByText(markup).waitFor();
  await isInert();
  await press(page, "Close");

  const events = [{ type: "said", text: markup }, ...operation("1", markup, markup)].map((event) => [0, event]);
  await tell("raw", { title: markup }, started(1), ...events, ended(0, "completed", markup));
  const sheet = await openCard(page, "raw");
  await sheet.locator(".entry code").getByText(markup).waitFor();
  expect(await sheet.getByLabel("The answer").innerText()).toBe(markup);
  await isInert();
  await press(page, "Close");
  for (const tab of ["History", "Messages"]) {
    await goTo(page, tab);
    await page.getByRole("region", { name: tab }).getByText("onerror").first().waitFor();
    await isInert();
  }
});

it("reaches all of 10,000 operations and a 256 kB answer in a small document, and reads neither twice", async () => {
  const { page, tell } = await stage();
  await tell("long", {}, started(2));
  for (let first = 0; first < 10_000; first += 500) {
    const events = Array.from({ length: 500 }, (_, n) => operation(`${first + n}`, "Bash", `make step-${first + n}.o`));
    await tell("long", {}, ...events.flat().map((event) => [1, event]));
  }
  const answer = Array.from({ length: 8_000 }, (_, n) => `This is line ${n} of the answer`.padEnd(31, ".")).join("\n");
  await tell("long", {}, ended(0, "completed", answer));
  const asked = [];
  page.on("request", (request) => asked.push(request.url()));

  const sheet = await openCard(page, "long");
  const log = sheet.getByLabel("The log's lines");
  await log.getByText("make step-9999.o").waitFor();
  expect(await sheet.getByLabel("The answer").textContent()).toBe(answer);
  await sheet.getByRole("button", { name: /^Read [\d,]+ earlier events$/ }).click();
  await sheet.getByText("of 10,002").waitFor();
  await press(sheet, "First");
  await log.getByText("make step-0.o").waitFor();
  await press(sheet, "Later");
  await log.getByText("make step-200.o").waitFor();
  expect(await page.locator("*").count()).toBeLessThan(2_000);
  await sheet.getByLabel("Find in the log").fill("step-4321.");
  expect(await log.locator("code").allInnerTexts()).toEqual(["make step-4321.o"]);

  await page.waitForRequest(/events\?after=/);
  expect(asked.filter((url) => url.endsWith("/result"))).toHaveLength(1);
  expect(asked.filter((url) => url.endsWith("after=0"))).toHaveLength(1);
});
