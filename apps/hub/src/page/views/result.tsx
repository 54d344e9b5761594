/** What a run was asked, what it answered, and the evidence that the work is done. */
import type { Output } from "@runwarden/protocol";
import { type CheckEvidence, type Done, type Evidence, visible } from "@runwarden/work-report/plain";
import type { VNode } from "preact";
import type { Look } from "../looks.ts";
import { caveatInWords, count, counted, dollars, facts, inWords } from "../words.ts";
import { Badge, LongText, Paged, Rows, Section } from "./parts.tsx";

type Result = Output<"getResult">;

const verdicts: Record<Done, { readonly look: Look; readonly word: string }> = {
  verified: { look: "completed", word: "Verified" },
  refuted: { look: "failed", word: "Refuted" },
  unverified: { look: "unknown", word: "Not verified" },
};

export const costOf = ({ usage: { tokens, cost } }: Result): string =>
  facts(cost > 0 && dollars(cost), tokens > 0 && counted(tokens, "token"));

const Check = ({ check: { command, ended, exitCode, tries = 1, output } }: { check: CheckEvidence }): VNode => (
  <>
    <p>
      {command && <code>{command}</code>}{" "}
      <span>
        {facts(
          ended && inWords(ended),
          Boolean(exitCode) && `exit code ${exitCode}`,
          tries > 1 && `run ${tries} times`,
        )}
      </span>
    </p>
    {output && <LongText label="The check's output" text={output} fromEnd />}
  </>
);

const More = ({ amount }: { amount: number | undefined }): VNode | null =>
  amount ? <p class="meta">and {count(amount)} more, which are not kept</p> : null;

const Work = ({ evidence }: { evidence: Evidence }): VNode => {
  const {
    check,
    commits = [],
    files = [],
    commandsRun = 0,
    commandsFailed = 0,
    toolCalls,
    headBefore,
    headAfter,
  } = evidence;
  const commitList = commits.length > 0 && (
    <>
      <Paged size={10} items={commits}>
        {({ id, subject }) => (
          <li key={id}>
            <code>{id.slice(0, 7)}</code> <span>{subject}</span>
          </li>
        )}
      </Paged>
      <More amount={evidence.moreCommits} />
    </>
  );
  const fileList = files.length > 0 && (
    <>
      <Paged size={10} items={files}>
        {({ path, added, removed }) => (
          <li key={path} class="row">
            <code>{visible(path)}</code>
            <span class="lines">
              {added === undefined || removed === undefined ? (
                "lines not counted"
              ) : (
                <>
                  <ins>+{count(added)}</ins> <del>−{count(removed)}</del>
                </>
              )}
            </span>
          </li>
        )}
      </Paged>
      <More amount={evidence.moreFiles} />
    </>
  );
  const commands = commandsRun > 0 && `${counted(commandsRun, "command")}, of which ${count(commandsFailed)} failed`;
  return (
    <Rows
      rows={[
        ["Check", check ? <Check key="check" check={check} /> : "None was run"],
        ["Commits", commitList],
        ["Files", fileList],
        ["Uncommitted", evidence.uncommitted && counted(evidence.uncommitted, "file")],
        [
          "HEAD",
          headAfter && headAfter !== headBefore && `${headBefore?.slice(0, 7) ?? "none"} → ${headAfter.slice(0, 7)}`,
        ],
        ["Folder not read", evidence.whyNotRead],
        ["Tools", facts(toolCalls !== undefined && counted(toolCalls, "call"), commands)],
        ["Denied", evidence.deniedTools?.join(", ")],
        ["Left running", evidence.leftRunning?.join(", ")],
      ]}
    />
  );
};

export const ResultView = ({ result }: { result: Result }): VNode => {
  const { objective, answer, note, done, caveats, status } = result;
  return (
    <>
      {objective && (
        <Section id="objective" title="Objective">
          <LongText label="The objective" text={objective} />
        </Section>
      )}
      {(answer || note) && (
        <Section id="answer" title={done ? "Answer" : "Answer so far"}>
          {note ? (
            <p class="why">{note}</p>
          ) : (
            <LongText label="The answer" text={answer} fromEnd={status === "failed"} />
          )}
        </Section>
      )}
      {done && (
        <Section id="done" title="Was it done?">
          <p class="done">
            <Badge {...verdicts[done]} />
            {caveats.map((caveat) => `${caveatInWords(caveat)}.`).join(" ")}
          </p>
          {!note && <Work evidence={result.evidence} />}
        </Section>
      )}
    </>
  );
};
