/** Which repository a GitHub tool means, and whether its caller may read it. The hub's token usually reaches more. */
import * as Effect from "effect/Effect";
import * as Schema from "effect/Schema";
import { findAgent, visibleAgents } from "../agents/access.ts";
import type { NameMatch } from "../agents/names.ts";
import { standingOf } from "../agents/standing.ts";
import { type Reader, reader, type Step, type UseCase } from "../kernel/transaction.ts";
import type { Agent } from "../ports/documents.ts";
import { fail } from "../ports/failures.ts";
import { principalFor } from "./tool.ts";

const ownerAndRepo = /^\w[\w-]{0,38}\/(?!\.\.?$|.*\.git$)[\w.-]{1,100}$/;

export const Where = Schema.Struct({
  repository: Schema.optionalKey(Schema.String.annotate({ description: "OWNER/REPO. By default, your own." })),
  agent: Schema.optionalKey(
    Schema.String.annotate({ description: "Instead: the subordinate whose repository it is." }),
  ),
});
export type Where = typeof Where.Type;

const repositoryOf = (read: Reader, agent: Agent): Step<string | undefined> =>
  agent.repository === undefined
    ? Effect.map(
        standingOf(read, agent),
        // What a runner last offered still holds while it is away, so filing never waits for one.
        ({ runner }) => runner?.offers.find((offer) => offer.agent === agent.name)?.repository ?? undefined,
      )
    : Effect.succeed(agent.repository);

const withinReach = (read: Reader, caller: Agent): Step<Array<string>> =>
  Effect.gen(function* () {
    const agents = yield* visibleAgents(read, principalFor(caller));
    const worked = yield* Effect.forEach(agents, (agent) => repositoryOf(read, agent));
    const consented = caller.consents.flatMap(({ connector, repository }) =>
      connector === "github" ? repository : [],
    );
    return [...new Set([...worked.flatMap((repository) => repository ?? []), ...consented])];
  });

const same = (a: string | undefined, b: string): boolean => a?.toLowerCase() === b.toLowerCase();

const choices = (repositories: Array<string>): string =>
  repositories.length > 0 ? ` Within your reach: ${repositories.slice(0, 20).join(", ")}.` : "";

export const repositoryMeant = (caller: Agent, where: Where, match: NameMatch = "whole"): UseCase<string> =>
  Effect.gen(function* () {
    const read = yield* reader;
    const [named, whose] = [where.repository?.trim(), where.agent?.trim()];
    const agent = whose ? yield* findAgent(read, principalFor(caller), whose, match) : caller;
    const own = yield* repositoryOf(read, agent);
    const repository = named || own;
    if (repository === undefined) {
      const known = choices(yield* withinReach(read, caller));
      return yield* fail("invalid", `${agent.name} has no known repository. Pass repository as OWNER/REPO.${known}`);
    }
    if (!ownerAndRepo.test(repository)) return yield* fail("invalid", "A repository is written as OWNER/REPO.");
    if (whose && own !== undefined && !same(own, repository)) {
      return yield* fail("invalid", `${agent.name} works in ${own}, not ${repository}. Pass only one of the two.`);
    }
    return repository;
  });

export const readableRepository = (caller: Agent, where: Where): UseCase<string> =>
  Effect.gen(function* () {
    const repository = yield* repositoryMeant(caller, where, "prefix");
    const read = yield* reader;
    const reach = yield* withinReach(read, caller);
    if (reach.some((known) => same(known, repository))) return repository;
    const consent = `${read.hub.settings.command} consent ${caller.name} github ${repository}`;
    const message = `Neither you nor a subordinate works in ${repository}.${choices(reach)} The owner can add it, for reading and writing: ${consent}`;
    return yield* fail("forbidden", message);
  });
