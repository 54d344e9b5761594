import type { VNode } from "preact";
import { agentFacts, agentSituation, type Member } from "../picture.ts";
import { isLost } from "../state.ts";
import { Badge, Paged, RunLink, Section } from "./parts.tsx";

const Situation = ({ member }: { member: Member }): VNode | null => {
  const { availability, connectivity } = member.agent;
  const words = agentSituation(member);
  if (!words || isLost()) return null;
  if (availability !== "offline" || !connectivity.remedy) return <p class="why">{words}</p>;
  return (
    <details>
      <summary>{words}</summary>
      <p class="why">{connectivity.message}</p>
      <code>{connectivity.remedy}</code>
    </details>
  );
};

const Tile = ({ member }: { member: Member }): VNode => {
  const { agent, look, card } = member;
  return (
    <li class={`agent ${look}`}>
      <div class="row">
        <h3>{agent.name}</h3>
        <Badge look={look} />
      </div>
      {card && (
        <p class="doing">
          <RunLink place={`agent-${agent.name}`} run={card} />
        </p>
      )}
      <Situation member={member} />
      <p class="meta">{agentFacts(agent)}</p>
    </li>
  );
};

export const Agents = ({ members }: { members: ReadonlyArray<Member> }): VNode | null =>
  members.length === 0 ? null : (
    <Section id="agents" title="Agents" amount={members.length}>
      <Paged size={24} items={members}>
        {(member) => <Tile key={member.agent.name} member={member} />}
      </Paged>
    </Section>
  );

const recipes = [
  ["Add an agent in this folder", "agent add coder --engine claude --dir ."],
  ["Then give it work", 'delegate coder "Fix the failing test"'],
  ["Or watch sessions that you start", "attach claude"],
  ["Or supervise any command", "run -- sleep 30"],
];

export const FirstAgent = ({ command }: { command: string }): VNode => (
  <section class="panel" aria-label="Add your first agent">
    <h2>Add your first agent</h2>
    <p>Run one of these in a terminal. This page follows by itself.</p>
    <dl class="recipes">
      {recipes.map(([purpose, words]) => (
        <div key={purpose}>
          <dt>{purpose}</dt>
          <dd>
            <code>{`${command} ${words}`}</code>
          </dd>
        </div>
      ))}
    </dl>
  </section>
);
