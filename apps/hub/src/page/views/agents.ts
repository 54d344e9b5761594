import { type Child, element, h, type View } from "../dom.ts";
import { badge } from "../looks.ts";
import type { Member, Picture } from "../picture.ts";
import { isLost } from "../state.ts";
import { facts, paged, runLink, section } from "./parts.ts";

const situation = ({ agent, card }: Member): Child => {
  const { canWork, message, remedy } = agent.connectivity;
  const run = card && h("p.doing", runLink(`agent-${agent.name}`, card.id, card.title ?? card.id));
  if (isLost()) return run;
  if (!canWork && remedy)
    return [run, h("details", h("summary", "Its runner is not connected"), h("p.why", message), h("code", remedy))];
  if (!canWork) return [run, h("p.why", message)];
  return run ?? h("p.why", agent.busy ? "Busy" : "Idle, and can take work");
};

const agentView = (member: Member): View => {
  const { name, engine, lead, queued, connectivity } = member.agent;
  return element(
    `li.agent.${member.look}`,
    { key: name },
    h("div.row", h("h3", name), badge(member.look)),
    situation(member),
    h("p.meta", facts(engine, connectivity.node, lead && `led by ${lead}`, queued > 0 && `${queued} queued`)),
  );
};

export const agentsView = ({ members }: Picture): Child =>
  members.length > 0 && section("agents", "Agents", members.length, paged("agents", 24, members, agentView));

export const firstAgentView = (command: string): View =>
  element(
    "section.panel",
    { key: "first-agent", attributes: { "aria-label": "Add your first agent" } },
    h("h2", "Add your first agent"),
    h("p", "Run one of these in a terminal. This page follows by itself."),
    h(
      "dl.recipes",
      [
        ["Add an agent in this folder", "agent add coder --engine claude --dir ."],
        ["Then give it work", 'delegate coder "Fix the failing test"'],
        ["Or watch sessions that you start", "attach claude"],
        ["Or supervise any command", "run -- sleep 30"],
      ].map(([purpose, words]) => [h("dt", purpose), h("dd", h("code", `${command} ${words}`))]),
    ),
  );
