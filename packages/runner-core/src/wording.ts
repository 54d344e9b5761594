/** Text that leaves the runner is an engine's or an agent's, so all of it is capped and redacted. */
import { limits } from "@runwarden/protocol";
import type { CommandResult } from "@runwarden/protocol/internal";
import { keepEnds } from "@runwarden/work-report/internal";
import { cleanLines, cleanText, toBody } from "@runwarden/work-report/plain";

export const note = (text: string): string => cleanText(text, 1_000);

/** With its line breaks. A conclusion usually comes last, so a cut takes the middle. */
export const bothEnds = (text: string, max: number): string =>
  keepEnds(cleanLines(text, Number.POSITIVE_INFINITY), max);

/** An id or a fingerprint. A long one keeps both its ends, since a fingerprint's result comes last. */
export const identifier = (text: string): string => {
  if (text.length <= 1_000) return text;
  // Masked first: a cut could leave part of a secret that no later mask would know.
  const masked = toBody(text).text;
  return `${masked.slice(0, 500)}${text.length}${masked.slice(-500)}`;
};

export const causeOf = (error: unknown): string => note(error instanceof Error ? error.message : String(error));

export const done: CommandResult = { outcome: "done" };

export const retry = (why: string): CommandResult => ({ outcome: "retry", why });

export const refused = (why: string): CommandResult => ({ outcome: "refused", why });

const listed = (label: string, items: ReadonlyArray<string>): string => {
  if (items.length === 0) return "";
  const shown = items.slice(0, 4).map((item) => cleanText(item, 60));
  const more = items.length - shown.length;
  return `${label}: ${shown.join(", ")}${more > 0 ? ` and ${more} more` : ""}.`;
};

interface Caveats {
  readonly notes?: ReadonlyArray<string>;
  readonly denied?: Iterable<string>;
  readonly stillRunning?: ReadonlyArray<string> | undefined;
}

/** The caveats come first, so that no later cut can hide them behind the agent's own account. */
export const outcomeOf = (text: string, { notes = [], denied = [], stillRunning = [] }: Caveats): string => {
  const caveats = [listed("Denied tools", [...denied]), listed("Left running", stillRunning), ...notes];
  const opening = caveats.map((caveat) => caveat && `${caveat} `).join("");
  return (opening + bothEnds(text, limits.noteCharacters - opening.length)).trimEnd();
};
