/** Six failures of real agent hosts. Each is provoked, and judged on nothing but what the hub then answers. */
import type { Status } from "@runwarden/protocol";
import type { Card } from "@runwarden/work-report/plain";
import type { Narrator } from "./narrator.ts";
import { repository, type Stage, stalledAfterMs } from "./stage.ts";

type Play = (stage: Stage, narrator: Narrator) => Promise<void>;

const leadsView = ({ warden }: Stage): Promise<Status> => warden.as("lead").status();

const cardOf = async ({ warden }: Stage, run: string): Promise<Card> => (await warden.as("lead").getRun({ run })).card;

const delegate = async ({ warden }: Stage, agent: string, text: string): Promise<string> =>
  (await warden.as("lead").delegate({ agent, text })).run;

const markOn = async ({ warden }: Stage, subject: string): Promise<Status["marks"][number] | undefined> =>
  (await warden.status()).marks.find((mark) => mark.subject.id === subject);

const checkDraft = async ({ warden }: Stage, { check }: Narrator, kind: string, text: string): Promise<void> => {
  const [claim] = (await warden.checkClaims({ agent: "lead", text })).claims;
  check(`The lead's draft “${text}” is corrected.`, claim?.kind === kind, claim?.correction);
};

const idleIsReady: Play = async (stage, narrator) => {
  narrator.tell("A runner connects. Its agent, coder, has no session open.");
  const coder = await narrator.watch(
    async () => (await leadsView(stage)).agents.find(({ name }) => name === "coder"),
    (agent) => agent?.connectivity.canWork === true,
  );
  const ready = coder?.connectivity.canWork === true && !coder.hasSession;
  narrator.check("With no session, it can take work.", ready, coder?.connectivity.message);
  await checkDraft(stage, narrator, "false-offline", "coder is offline.");
  const work = await stage.warden.as("lead").delegate({ agent: "coder", text: "Refactor the billing module" });
  narrator.check("Delegating starts a run.", work.action === "start", work.message);
};

const slowIsNotStalled: Play = async (stage, narrator) => {
  narrator.tell("coder edits files, and its counter stays on the first instruction. sleeper really hangs.");
  const hung = await delegate(stage, "sleeper", "Upgrade the database driver");
  const [{ id = "" } = {}] = await stage.warden.listRuns({ agent: "coder" });
  const pastTheLimit = ({ health, startedAt }: Card): boolean =>
    health === "working" && Date.now() - (startedAt ?? Date.now()) > stalledAfterMs + 1_000;
  const slow = await narrator.watch(
    () => cardOf(stage, id),
    (card) => pastTheLimit(card) || card.health === "stalled",
  );
  narrator.check("Past the stall limit, coder is working.", pastTheLimit(slow), slow.report);
  await checkDraft(stage, narrator, "false-stall", "coder is stalled.");
  const stuck = await narrator.watch(
    () => cardOf(stage, hung),
    (card) => card.health === "stalled",
  );
  narrator.check("sleeper is stalled, though its process is alive.", stuck.reason === "no_activity", stuck.report);
};

const deadRunsEnd: Play = async (stage, { tell, check, watch }) => {
  tell("A second machine, build-box, runs the agent builder and a pipeline.");
  await watch(
    () => leadsView(stage),
    ({ agents }) => agents.some(({ name, connectivity }) => name === "builder" && connectivity.canWork),
  );
  const ids = [await delegate(stage, "builder", "Fix the flaky build"), "nightly"];
  const both = async (): Promise<Array<Card>> => (await leadsView(stage)).runs.filter(({ id }) => ids.includes(id));
  const allAre = (health: Card["health"]) => (cards: Array<Card>) =>
    cards.filter((card) => card.health === health).length === ids.length;
  const before = await watch(both, allAre("working"));
  const pipeline = before.find(({ kind }) => kind === "pipeline");
  check("The lead sees the pipeline beside the coding run.", allAre("working")(before), pipeline?.report);

  tell("Its runner and its pipeline are killed with SIGKILL.");
  await stage.pullThePlug();
  const after = await watch(both, allAre("ended"));
  for (const id of ids) {
    const card = after.find((each) => each.id === id);
    const swept = card?.status === "interrupted" && (await markOn(stage, id)) !== undefined;
    check(`Run ${id} is closed as interrupted, and marked for you.`, swept, card?.report);
  }
};

const filingIsKept: Play = async (stage, narrator) => {
  const { warden, github } = stage;
  const { tell, check, watch } = narrator;
  const tool = { agent: "lead", tool: "github_create_issue" };
  tell("The lead has no tool for filing issues.");
  await warden.revokeTool(tool);
  const verdict = (await warden.toolVerdicts({ agent: "lead" })).tools.find(({ name }) => name === tool.tool);
  check(
    "Its tool verdict says so, with the fix.",
    verdict?.allowed === false,
    `${verdict?.reason}: ${verdict?.command}`,
  );
  await checkDraft(stage, narrator, "unbacked-promise", "I will file an issue for this later.");

  tell("It gets the tool and files the issue, before the owner has consented.");
  await warden.grantTool(tool);
  await warden.callTool({ ...tool, input: { title: "The nightly release died", body: "Its machine was lost." } });
  const [kept] = await warden.listFilings({ all: true });
  const marked = (await markOn(stage, kept?.id ?? ""))?.action === "consent";
  check(
    "The filing is stored and marked for you. Nothing is sent.",
    marked && github.issues.length === 0,
    kept?.sentence,
  );

  tell("The owner consents. GitHub's stand-in creates the issue, and hangs up without a reply.");
  github.answer = ({ method }, serve) => {
    const reply = serve();
    return method === "POST" ? "hang-up" : reply;
  };
  await warden.setConsent({ agent: "lead", connector: "github", repository });
  const [filed] = await watch(
    () => warden.listFilings({ all: true }),
    ([filing]) => filing?.state === "filed" || filing?.state === "failed",
  );
  check("It is filed exactly once.", filed?.state === "filed" && github.issues.length === 1, filed?.sentence);
};

const messageArrives: Play = async (stage, { tell, check, watch }) => {
  const { warden } = stage;
  const lead = warden.as("lead");
  const settled = ({ state }: { readonly state: string }): boolean => state === "consumed" || state === "failed";
  tell("coder's stored hint names a socket that never existed. The lead sends it a review.");
  await warden.putAgent({ agent: "coder", deliveryHint: "supervisor" });
  const text = "Review passed: ship it.";
  const sent = await lead.send({ to: "coder", text });
  const review = await watch(() => lead.getMessage({ message: sent.id }), settled);
  const tried = review.attempts.map(({ tier, result }) => `${tier} ${result}`).join(", then ");
  const fellBack = review.state === "consumed" && review.attempts.at(-1)?.tier === "stream-json";
  check("The hint is passed over, and the message is consumed.", fellBack, `${review.sentence} Tiers: ${tried}.`);
  const done = await watch(
    () => cardOf(stage, review.run ?? ""),
    (card) => card.health === "ended",
  );
  check("coder's process really read it.", done.outcome?.includes(text) === true, done.outcome);

  tell("Another message insists on that socket.");
  const strict = await lead.send({ to: "sleeper", text: "Are you there?", via: "supervisor" });
  const lost = await watch(() => lead.getMessage({ message: strict.id }), settled);
  const mark = await markOn(stage, lost.id);
  check("It fails in the open, and is marked for you.", lost.state === "failed" && mark !== undefined, mark?.message);
};

const claimIsChecked: Play = async (stage, narrator) => {
  const { tell, check, watch } = narrator;
  tell("boaster changes nothing, and says that all tests pass. The owner's check is `node test.mjs`.");
  const run = await delegate(stage, "boaster", "Fix the wrong total");
  const card = await watch(
    () => cardOf(stage, run),
    ({ health }) => health === "ended",
  );
  const { answer, evidence } = await stage.warden.as("lead").getResult({ run });
  const { tries = 0, output } = evidence.check ?? {};
  check("The check fails, and goes back to boaster twice.", tries === 3, output?.trim());
  const refuted = card.status === "failed" && card.done === "refuted" && answer.includes("all tests pass");
  check("Whatever boaster says, the run is refuted.", refuted, card.report);
  await checkDraft(stage, narrator, "false-success", "boaster has finished.");
};

/** In order: each goes on from where the one before it left the team. */
export const scenes: ReadonlyArray<{ readonly failure: string; readonly play: Play }> = [
  { failure: "A lead saw no open session, and refused work", play: idleIsReady },
  { failure: "A lead took a slow counter for a stall", play: slowIsNotStalled },
  { failure: "Runs whose host died stayed “running”, and pipelines were invisible", play: deadRunsEnd },
  { failure: "A lead promised to file an issue, and never did", play: filingIsKept },
  { failure: "A review was dropped because of a stale transport hint", play: messageArrives },
  { failure: "An agent said that the tests pass, and its lead repeated it", play: claimIsChecked },
];
