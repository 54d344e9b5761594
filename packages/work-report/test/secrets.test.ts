import { execFileSync } from "node:child_process";
import { generateKeyPairSync } from "node:crypto";
import { existsSync, readFileSync } from "node:fs";
import { join } from "node:path";
import { toBody } from "@runwarden/work-report/plain";
import { describe, expect, it } from "vitest";
import { keyForms, madeUp } from "./made-up-secrets.ts";

const mask = (text) => toBody(text).text;
const cases = (name) =>
  readFileSync(new URL(`cases/${name}`, import.meta.url), "utf8")
    .split(/\r?\n/)
    .filter((line) => line !== "" && !line.startsWith("## "))
    .map((line) => madeUp(line.replaceAll("⏎", "\n").replaceAll("␛", "\x1b")));

it.each(keyForms)("masks a key of the form %s, wherever it stands", (form) => {
  const places = ["Use KEY now.", 'x("KEY")', "It is KEY.", String.raw`"a\nKEY\n"`, "\x1b[32mKEY\x1b[0m", "?a=KEY&b"];
  for (let seed = 0; seed < 30; seed++) {
    const place = places[seed % places.length];
    expect(mask(place.replace("KEY", madeUp(form, seed)))).toBe(place.replace("KEY", "[redacted]"));
  }
});

it("masks a key of letters alone, also when it happens to read as words", () => {
  const keys = Array.from({ length: 2_000 }, (_, seed) => madeUp("hf_{l34}", seed));
  expect(keys.filter((key) => mask(key) !== "[redacted]")).toEqual([]);
});

it.each(cases("secrets-masked.txt"))("masks only what is marked in %j", (marked) => {
  const { text, masked } = toBody(marked.replace(/[«»]/g, ""));
  expect(text).toBe(marked.replace(/«.*?»/g, "[redacted]"));
  expect(masked).toBe(marked.split("«").length - 1);
  expect(toBody(text)).toEqual({ text, masked: 0, omitted: 0 });
});

it.each(cases("secrets-kept.txt"))("leaves %j", (text) => expect(mask(text)).toBe(text));

describe("a private key", () => {
  const { privateKey, publicKey } = generateKeyPairSync("rsa", { modulusLength: 2048 });
  const pemOf = (key, options) => key.export({ format: "pem", type: "pkcs8", ...options }).trim();
  const pem = pemOf(privateKey);
  const lines = pem.split("\n");
  const prefixed = (prefix) => lines.map((line, n) => prefix(n) + line).join("\n");

  it.each([
    ["PKCS #8", pem],
    ["the encrypted form", pemOf(privateKey, { type: "pkcs1", cipher: "aes-128-cbc", passphrase: "four" })],
    ["Ed25519", pemOf(generateKeyPairSync("ed25519").privateKey)],
    ["CRLF lines", lines.join("\r\n")],
    ["a JSON string", lines.join("\\n")],
    ["one line", lines.join(" ")],
    ["joined strings", lines.join('\\n" +\n    "')],
    ["a diff", prefixed((n) => (n ? "+" : ""))],
    ["a log", prefixed((n) => (n ? `2026-01-01T10:00:${n}Z web-1 | ` : ""))],
    ["its first lines", lines.slice(0, 9).join("\n")],
    ["its last lines", lines.slice(9).join("\n")],
  ])("is masked in %s, and what surrounds it stays", (_, key) => {
    expect(toBody(`Before.\n${key}\nAfter it, more.`)).toMatchObject({
      text: "Before.\n[redacted]\nAfter it, more.",
      masked: 1,
    });
  });

  it.each([
    ["a short, padded last line", "-----BEGIN PRIVATE KEY-----\n{b64}\n{b64}\nQ2x1ZQ9z==", ""],
    ["that line after CRLF", "-----BEGIN PRIVATE KEY-----\r\n{b64}\r\nQ2x1ZQ9=", ""],
    ["that line in a JSON string", "-----BEGIN PRIVATE KEY-----\\n{b64}\\nQ2x1ZQ9z==", ""],
    ["a last line that is cut short", "-----BEGIN PRIVATE KEY-----\n{b64}\n{b30}", ""],
    ["that line in joined strings", '-----BEGIN PRIVATE KEY-----\\n{b64}\\n" +\n  "{b30}', ""],
    ["PGP's header", "-----BEGIN PGP PRIVATE KEY BLOCK-----\n\n{b64}\n{b64}", ""],
    ["SSH2's header", "---- BEGIN SSH2 ENCRYPTED PRIVATE KEY ----\n{b70}", ""],
    ["PuTTY's header", "Private-Lines: 14\n{b30}", ""],
    ["an id in the prose after it", "-----BEGIN PRIVATE KEY-----\n{b64}", "\nIt belongs to\n{a24}, set x=1"],
    ["a path on the next line", "-----BEGIN PRIVATE KEY-----\n{b64}", "\nconfig/certificates/server"],
    ["other data far below it", "-----BEGIN PRIVATE KEY-----\n{b64}", `\n${"and so on ".repeat(30)}\n{b64}`],
  ])("with no footer is masked to its end, given %s", (_, key, rest) =>
    expect(mask(`Before.\n${madeUp(key)}${madeUp(rest)}`)).toBe(`Before.\n[redacted]${madeUp(rest)}`),
  );

  it("is not made by an id before a mention of its footer", () => {
    const text = madeUp(`The upload that this report is about, {a24}, must end in ${lines.at(-1)}`);
    expect(mask(text)).toBe(text);
  });

  it("does not take the public key beside it", () => {
    const shared = pemOf(publicKey, { type: "spki" });
    expect(mask(`${shared}\n${pem}\n${shared}`)).toBe(`${shared}\n[redacted]\n${shared}`);
  });

  it("is not made by a mention of its header and footer", () => {
    const text = madeUp(`It wants ${lines[0]} since {h40}.\n\nSteps: upload a file that ends in ${lines.at(-1)}.`);
    expect(mask(text)).toBe(text);
  });
});

// A pattern that rescans would need minutes for any one of these.
it.each([
  ...[
    "a",
    "a1",
    "A",
    " ",
    "-",
    "sk-",
    "sk-word-",
    "eyJ",
    "eyJaaaaaaaa.",
    "://a:",
    "://a:@",
    "sl.",
    "\x1b[0m",
    "a\u200b",
  ],
  ...["token=", "token: ", 'token="', "password ", "A_PASS=1;", "key", "--password ", "Cookie: a=", "Bearer "],
  ...["a:5432:a:a:", "*:", "machine a login ", "password = a\n", "[a]\npassword = abcdef "],
  ...[
    "curl ",
    "curl -u ",
    "mysql -p",
    "htpasswd -b ",
    "echo a",
    "-----BEGIN PRIVATE KEY-----",
    "PRIVATE KEY 0a1b2c3d4e5f6a7b",
  ],
])("gets through 300 kB of %j", (piece) => {
  expect(mask(piece.repeat(300_000 / piece.length)).length).toBeLessThanOrEqual(256_000);
});

it("changes none of this repository's source and docs, outside its tests and fixtures", () => {
  const git = (...args) => execFileSync("git", args, { cwd: import.meta.dirname, encoding: "utf8" });
  const root = git("rev-parse", "--show-toplevel").trim();
  const fixtures = /(?:^|\/)test\/|^packages\/testkit\/src\/report\/described-runs\.ts$/;
  const files = git("-C", root, "ls-files", "-z")
    .split("\0")
    .filter((file) => file !== "" && !fixtures.test(file) && existsSync(join(root, file)));
  expect(files.length).toBeGreaterThan(100);

  const changed = files.flatMap((file) => {
    const written = readFileSync(join(root, file), "utf8");
    const { text, masked } = toBody(written);
    if (masked === 0) return [];
    const after = text.split("\n");
    const line = written.split("\n").findIndex((before, n) => before !== after[n]);
    return [`${file}:${line + 1} becomes: ${after[line].trim()}`];
  });
  expect(changed, "write an example's secret as … or $NAME, or mend the rule that took it").toEqual([]);
});
