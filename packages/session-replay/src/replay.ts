/** From the text of one recorded session to its turns, each with its verdicts. */
import { makeLineDecoder } from "@runwarden/engine-protocols/driving";
import type { RunPolicy } from "@runwarden/run-health/plain";
import { formatOf } from "./formats.ts";
import type { Reader } from "./reader.ts";
import { makeTimeOrder, type TimedLine } from "./time-order.ts";
import { type JudgedTurn, makeTurn, type Turn } from "./turn.ts";

export interface ReplayedTurn extends JudgedTurn {
  /** 1 is the file's first. */
  readonly turn: number;
}

export interface Replay {
  /** Takes the next piece of the text, and gives the turns that are now over. */
  readonly feed: (piece: string) => Array<ReplayedTurn>;
  readonly end: () => Array<ReplayedTurn>;
  /** Whether any line so far was of a known format. */
  readonly isSession: () => boolean;
  /** After `end`, how many lines begin as a JSON object but are damaged or too long. A last one that is cut off is not counted. */
  readonly lostLines: () => number;
}

export const makeReplay = (policy: Partial<RunPolicy> = {}): Replay => {
  const decode = makeLineDecoder();
  const order = makeTimeOrder();
  const finished: Array<ReplayedTurn> = [];
  let reader: Reader | undefined;
  let turn: Turn | undefined;
  let turns = 0;
  let objectsBegun = 0;
  let objectsRead = 0;
  let lostLines = 0;
  let lastCharacter = "\n";
  let undecodedCharacters = 0;

  const finishTurn = (): void => {
    const judged = turn?.finish();
    if (judged) finished.push({ turn: ++turns, ...judged });
    turn = undefined;
  };

  const play = ({ line, at }: TimedLine): void => {
    if (!reader) return;
    // What could happen in a silence was settled before the line that ends it.
    const mayAsk = reader.mayAsk();
    for (const step of reader.read(line)) {
      if (step.type === "prompt") {
        finishTurn();
        turn = makeTurn(at, policy);
      } else if (step.type === "end") {
        turn?.passTo(at, mayAsk);
        finishTurn();
      } else {
        turn ??= makeTurn(at, policy);
        turn.passTo(at, mayAsk);
        turn.apply(step);
      }
    }
  };

  const feed: Replay["feed"] = (piece) => {
    undecodedCharacters += piece.length;
    objectsBegun += (lastCharacter + piece).split("\n{").length - 1;
    lastCharacter = piece.at(-1) ?? lastCharacter;
    for (const line of decode(piece)) {
      const characters = undecodedCharacters;
      undecodedCharacters = 0;
      if (line === "oversized") continue;
      objectsRead++;
      reader ??= formatOf(line)?.makeReader();
      if (reader) order.add(line, characters).forEach(play);
    }
    return finished.splice(0);
  };

  const end: Replay["end"] = () => {
    const unfinished = lastCharacter === "\n" ? 0 : 1;
    lostLines = Math.max(0, objectsBegun - objectsRead - unfinished);
    const earlier = feed("\n");
    order.flush().forEach(play);
    finishTurn();
    return [...earlier, ...finished.splice(0)];
  };

  return { feed, end, isSession: () => reader !== undefined, lostLines: () => lostLines };
};
