/** Everything in a simulation that looks random. None of it is fit for a secret. */

export interface Dice {
  /** From 0 up to 1. */
  readonly next: () => number;
  readonly chance: (probability: number) => boolean;
  /** A whole number; both ends can come up. */
  readonly between: (least: number, most: number) => number;
  readonly pick: <const Choices extends readonly [unknown, ...Array<unknown>]>(choices: Choices) => Choices[number];
  readonly hex: (bytes: number) => string;
}

const scramble = (word: number): number => {
  const once = Math.imul(word ^ (word >>> 16), 0x85ebca6b);
  const twice = Math.imul(once ^ (once >>> 13), 0xc2b2ae35);
  return (twice ^ (twice >>> 16)) >>> 0;
};

export const makeDice = (seed: number): Dice => {
  let state = scramble(seed);
  const next = (): number => {
    state = (state + 0x9e3779b9) | 0;
    return scramble(state) / 2 ** 32;
  };
  const between = (least: number, most: number): number => least + Math.floor(next() * (most - least + 1));
  return {
    next,
    between,
    chance: (probability) => next() < probability,
    pick: (choices) => choices[between(0, choices.length - 1)] ?? choices[0],
    hex: (bytes) => Array.from({ length: bytes * 2 }, () => between(0, 15).toString(16)).join(""),
  };
};

/** Has the shape of a SHA-256. */
export const digest = (text: string): string =>
  Array.from({ length: 8 }, (_, lane) => {
    let word = lane;
    for (let index = 0; index < text.length; index++) word = scramble(word + text.charCodeAt(index));
    return word.toString(16).padStart(8, "0");
  }).join("");
