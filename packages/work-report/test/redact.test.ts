import { cleanLines } from "@runwarden/work-report/plain";
import { expect, it } from "vitest";

const body = "aB3dE6gH9jK2mN5pQ8sT1vW4yZ7cF0hJ3kL6";

/** The secret is between « and ». */
it.each([
  "Authorization:Basic «YWRh»",
  'authorization="token «a.b~c+d/e=f-g»"',
  "{'Authorization': 'Bearer «abc»'}",
  '{"authorization":"Bearer «abc»"}',
  "bearer «abcdefghijklmnop» x",
  ...["apikey", "api-key", "ACCESS_KEY", "privateKey", "AccountKey", "passwd", "password"].map(
    (label) => `${label}=«abc» x`,
  ),
  "token   =   «abc» x",
  "token:«abc1» x",
  "token:   «abc1» x",
  "token: «abcdefghijklmnop» x",
  "token: «1» x",
  "token: «ab_c» x",
  "token: «'a b'» x",
  'token: «"a b"» x',
  "{'token': «'a b'»}",
  '{\\"token\\": «\\"a b\\"»}',
  'token=«"never closed»',
  "token=«'never closed»",
  'token=«"a»`id`"',
  'token=«"a»(id)"',
  "token=«$1abc» x",
  "token=«a»;b",
  "run --token «abc» --api-key «def» x",
  "https://ada:«pw»@host/a:b@c",
])("hides the secret in %s", (marked) => {
  expect(cleanLines(marked.replace(/[«»]/g, ""), 200)).toBe(marked.replace(/«.*?»/g, "[redacted]"));
});

it.each([
  "bearer abcdefghijklmno",
  "token: abcdefghijklmno",
  "token: two words 1",
  "token=$HOME",
  "token=$(pass)",
  'token="$HOME"',
  'token=\\"$HOME\\"',
  `task-${body}`,
  "sk-short",
])("leaves %s", (text) => expect(cleanLines(text, 200)).toBe(text));
