/**
 * A stand-in for GitHub on loopback, for demos and tests. It creates and lists issues, and takes any token.
 *
 * @example
 * await using github = await startGitHubStandIn();
 * const warden = await createWarden({ db: ":memory:", github: { token: "any", baseUrl: github.url } });
 * // What agents file is then in `github.issues`.
 */
import { once } from "node:events";
import { createServer, type IncomingHttpHeaders } from "node:http";
import { text } from "node:stream/consumers";

export interface StandInRequest {
  readonly method: string;
  readonly url: URL;
  readonly headers: IncomingHttpHeaders;
  readonly body: Readonly<Record<string, unknown>>;
}

/** `hang-up` closes the connection without a reply. */
export type StandInReply =
  { readonly status: number; readonly headers?: Readonly<Record<string, string>>; readonly body?: unknown } | "hang-up";

export interface StandInIssue {
  readonly repository: string;
  readonly number: number;
  readonly html_url: string;
  readonly [field: string]: unknown;
}

export interface GitHubStandIn extends AsyncDisposable {
  /** Pass it as `baseUrl`. */
  readonly url: string;
  /** Oldest first, as GitHub's API gives them. */
  readonly issues: Array<StandInIssue>;
  readonly requests: Array<StandInRequest>;
  /** Replace it to script faults. `serve` does what the stand-in would, and gives its reply. */
  answer: (request: StandInRequest, serve: () => StandInReply) => StandInReply | Promise<StandInReply>;
  readonly close: () => Promise<void>;
}

const create = (issues: Array<StandInIssue>, repository: string, { url, body }: StandInRequest): StandInReply => {
  const number = issues.filter((issue) => issue.repository === repository).length + 1;
  const at = new Date().toISOString();
  const issue = {
    labels: [],
    ...body,
    repository,
    number,
    html_url: `${url.origin}/${repository}/issues/${number}`,
    state: "open",
    user: { login: "stand-in" },
    assignees: Array.isArray(body.assignees) ? body.assignees.map((login) => ({ login })) : [],
    created_at: at,
    updated_at: at,
  };
  issues.push(issue);
  return { status: 201, body: issue };
};

const list = (issues: Array<StandInIssue>, { url }: StandInRequest): StandInReply => {
  const { state = "open", page = "1", per_page = "30" } = Object.fromEntries(url.searchParams);
  const matching = issues.filter((issue) => state === "all" || issue.state === state).reverse();
  const end = Number(page) * Number(per_page);
  const next = new URL(url);
  next.searchParams.set("page", String(Number(page) + 1));
  const headers: Record<string, string> = end < matching.length ? { link: `<${next}>; rel="next"` } : {};
  return { status: 200, headers, body: matching.slice(end - Number(per_page), end) };
};

const serve = (issues: Array<StandInIssue>, request: StandInRequest): StandInReply => {
  const [, repository, number] = /^\/repos\/([^/]+\/[^/]+)\/issues(?:\/(\d+))?$/.exec(request.url.pathname) ?? [];
  const own = issues.filter((issue) => issue.repository === repository);
  if (repository && !number)
    return request.method === "POST" ? create(issues, repository, request) : list(own, request);
  const issue = request.method === "GET" && own.find((each) => String(each.number) === number);
  return issue ? { status: 200, body: issue } : { status: 404, body: { message: "Not Found" } };
};

/** Listens on a free port of 127.0.0.1 until it is closed or disposed of. */
export const startGitHubStandIn = async (): Promise<GitHubStandIn> => {
  const server = createServer(async (incoming, response) => {
    try {
      const { method = "GET", headers } = incoming;
      const body = JSON.parse((await text(incoming)) || "{}");
      const request = { method, url: new URL(incoming.url ?? "/", standIn.url), headers, body };
      standIn.requests.push(request);
      const reply = await standIn.answer(request, () => serve(standIn.issues, request));
      if (reply === "hang-up") {
        response.destroy();
        return;
      }
      response.writeHead(reply.status, { "content-type": "application/json", ...reply.headers });
      response.end(JSON.stringify(reply.body ?? {}));
    } catch (error) {
      response.writeHead(500).end(String(error));
    }
  });
  await once(server.listen(0, "127.0.0.1"), "listening");
  const address = server.address();
  const close = (): Promise<void> =>
    new Promise((resolve) => {
      server.close(() => resolve());
      server.closeAllConnections();
    });
  const standIn: GitHubStandIn = {
    url: `http://127.0.0.1:${typeof address === "object" ? address?.port : ""}`,
    issues: [],
    requests: [],
    answer: (_, reply) => reply(),
    close,
    [Symbol.asyncDispose]: close,
  };
  return standIn;
};
