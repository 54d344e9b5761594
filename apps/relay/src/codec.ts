/** Text to frames. A decoder never throws: it gives the frame, or the reason to close the connection with. */
import { Hello, HubFrame, RunnerFrame } from "@runwarden/protocol";
import { relayProtocol } from "@runwarden/protocol/internal";
import { cleanText } from "@runwarden/work-report/plain";
import * as Result from "effect/Result";
import * as Schema from "effect/Schema";

export const relayPath = "/v1/relay";

export type Decoder<Frame> = (text: string) => Result.Result<Frame, string>;

const decoderOf = <Frame>(schema: Schema.Codec<Frame>): Decoder<Frame> => {
  const decode = Schema.decodeUnknownResult(Schema.fromJsonString(schema));
  return (text) => Result.mapError(decode(text), ({ message }) => `malformed frame: ${cleanText(message, 500)}`);
};

export const decodeHubFrame: Decoder<HubFrame> = decoderOf(HubFrame);

const decodeKnownFrame = decoderOf(RunnerFrame);

/** What a hello has in every version of the protocol. */
const { type, protocol, name, version } = Hello.fields;
const decodeAnyHello = decoderOf(Schema.Struct({ type, protocol, name, version }));
const decodeProtocol = decoderOf(Schema.Struct({ type, protocol }));

/** Why a hello that cannot be read at all is refused, if its protocol is the cause. */
export const incompatibility = (text: string): string | undefined => {
  const theirs = Result.getOrUndefined(decodeProtocol(text))?.protocol ?? relayProtocol;
  if (theirs === relayProtocol) return undefined;
  return `This hub speaks relay protocol ${relayProtocol} and the runner ${theirs}. Upgrade the older one.`;
};

/** A hello of another protocol is cut down to its name, so that status can say which machine needs an upgrade. */
export const decodeRunnerFrame: Decoder<RunnerFrame> = (text) => {
  const frame = decodeKnownFrame(text);
  if (Result.isSuccess(frame)) return frame;
  const hello = Result.getOrUndefined(decodeAnyHello(text));
  if (!hello || hello.protocol === relayProtocol) return frame;
  const unread = { instance: "unknown", spool: "unknown", resumed: false, force: false, offers: [], runs: [] };
  return Result.succeed({ ...hello, ...unread });
};
