/** How a command declares its arguments, from which its parsing, its errors and its `--help` follow. */
import { type ParseArgsOptionDescriptor, parseArgs } from "node:util";
import { misuse } from "./failure.ts";

/** The launcher's handling of signals around a child process, which `run` shares. */
export interface Signals {
  /** Between `start` and `stop`, calls `send` for each of the signals that the child has not had already. */
  readonly relaySignals: (
    signals: ReadonlyArray<NodeJS.Signals>,
    send: (signal: NodeJS.Signals) => void,
  ) => { readonly start: () => void; readonly stop: () => void };
  /** Ends this process the way that a child ended. */
  readonly endLike: (ending: { code: number; signal: NodeJS.Signals | null }) => never;
}

export interface Launch {
  readonly args: ReadonlyArray<string>;
  /** How this program was launched, as a person would type it again. */
  readonly command: string;
  /** The words that start this program from any folder. */
  readonly self: ReadonlyArray<string>;
  readonly signals: () => Promise<Signals>;
}

export interface Context extends Omit<Launch, "args"> {
  readonly version: string;
  readonly env: NodeJS.ProcessEnv;
  readonly home: string;
  /** RUNWARDEN_DB. It may hold a password, so it is no longer in `env`, which children inherit. */
  readonly database: string | undefined;
}

interface Flag extends ParseArgsOptionDescriptor {
  readonly help: string;
  /** What the help calls its value. */
  readonly value?: string;
}

type Flags = Readonly<Record<string, Flag>>;

export type Values<F extends Flags> = ReturnType<typeof parseArgs<{ options: F; allowPositionals: true }>>["values"];

interface Definition<F extends Flags> {
  /** One in square brackets may be left out. A last one that ends in "…" may be given many times. */
  readonly operands?: ReadonlyArray<string>;
  /** Whether it takes another program and its arguments, after `--`. */
  readonly program?: "required" | "optional";
  readonly flags: F;
  readonly details?: string;
  /** Resolves to the exit code, by default 0. A rejection's message is printed. */
  readonly run: (
    given: { readonly flags: Values<F>; readonly operands: Array<string>; readonly program: Array<string> },
    context: Context,
  ) => Promise<number | undefined>;
}

export type Command = (
  call: { readonly name: string; readonly summary: string; readonly args: ReadonlyArray<string> },
  context: Context,
) => Promise<number>;

export const toggle = (help: string): { type: "boolean"; help: string } => ({ type: "boolean", help });

export const option = (value: string, help: string): { type: "string"; value: string; help: string } => ({
  type: "string",
  value,
  help,
});

export const repeated = (value: string, help: string): ReturnType<typeof option> & { multiple: true } => ({
  ...option(value, `${help} May be repeated.`),
  multiple: true,
});

export const json = toggle("Print JSON.");

export const oneOf = <const Word extends string>(what: string, given: string, words: ReadonlyArray<Word>): Word => {
  const word = words.find((each) => each === given.toLowerCase());
  if (word === undefined) throw misuse(`${what} must be one of ${words.join(", ")}, not ${JSON.stringify(given)}.`);
  return word;
};

export const wholeNumber = (what: string, given: string, least: number, most: number): number => {
  if (/^\d+$/.test(given) && Number(given) >= least && Number(given) <= most) return Number(given);
  throw misuse(`${what} must be a number from ${least} to ${most}, not ${JSON.stringify(given)}.`);
};

const flagLines = (flags: Flags): Array<string> => {
  const rows = Object.entries(flags).map(([name, { value, help }]) => ({ left: `--${name} ${value ?? ""}`, help }));
  const width = Math.max(...rows.map(({ left }) => left.length));
  return rows.map(({ left, help }) => `  ${left.padEnd(width)}  ${help}`);
};

const complaintAbout = (given: { rawName: string; value: string | undefined }, flag?: Flag): string | undefined => {
  if (!flag) return `Unknown flag ${given.rawName}. Put -- before words that are not flags.`;
  if (flag.type === "boolean") return given.value === undefined ? undefined : `${given.rawName} takes no value.`;
  return given.value === undefined ? `${given.rawName} needs a value: ${flag.value}.` : undefined;
};

export const defineCommand =
  <const F extends Flags>({ operands = [], program, flags, details, run }: Definition<F>): Command =>
  async ({ name, summary, args }, context) => {
    const tail = program ? [program === "required" ? "-- CMD…" : "[-- CMD…]"] : [];
    const usage = ["Usage:", context.command, name, ...operands, "[flags]", ...tail].join(" ");
    const refuse = (cause: string): Error => misuse(`${cause}\n${usage}\nSee: ${context.command} ${name} --help`);

    const { tokens } = parseArgs({ args: [...args], options: flags, strict: false, tokens: true });
    for (const token of tokens) {
      if (token.kind !== "option") continue;
      if (token.rawName === "--help" || token.rawName === "-h") {
        console.log([usage, summary, details, flagLines(flags).join("\n")].filter(Boolean).join("\n\n"));
        return 0;
      }
      const complaint = complaintAbout(token, Object.hasOwn(flags, token.name) ? flags[token.name] : undefined);
      if (complaint) throw refuse(complaint);
      if (token.inlineValue === false && /^-./.test(token.value))
        throw refuse(`${token.rawName} needs a value. Write one that starts with a dash as ${token.rawName}=VALUE.`);
    }

    const { values, positionals } = parseArgs({ args: [...args], options: flags, allowPositionals: true });
    const missing = operands.slice(positionals.length).find((operand) => !operand.startsWith("["));
    const rest = operands.at(-1)?.endsWith("…") ? [] : positionals.splice(operands.length);
    if (missing) throw refuse(`Missing ${missing}.`);
    if (program === "required" && !rest[0]) throw refuse("Missing the command, after --.");
    const takesRest = program === "required" || (program === "optional" && args.includes("--"));
    if (rest.length > 0 && !takesRest)
      throw refuse(`Unexpected ${JSON.stringify(rest[0])}. Put quotes around text that has spaces.`);
    return (await run({ flags: values, operands: positionals, program: rest }, context)) ?? 0;
  };
