/** Credentials in URLs and in HTTP headers. */

import { matchesOf, type Span, spanAtEnd } from "../spans.ts";
import { hasBothCasesAndDigits, hasLettersAndDigits, isStandIn, looksGenerated } from "./appearance.ts";

/** A place for a credential. The pattern ends with its `value`, which is masked if it passes the test. */
interface Place {
  readonly pattern: RegExp;
  readonly holdsSecret: (value: string) => boolean;
}

const isGiven = (value: string): boolean => !isStandIn(value);
const isGenerated = (value: string): boolean => !isStandIn(value) && looksGenerated(value, 16);

/** Whoever knows the rest of one of these addresses can post to it. */
const WEBHOOKS: ReadonlyArray<RegExp> = [
  /hooks\.slack\.com\/(?:services|workflows|triggers)\//,
  /discord(?:app)?\.com\/api\/(?:v\d+\/)?webhooks\//,
  /\.office(?:365)?\.com\/webhook(?:b2)?\//,
  /hooks\.zapier\.com\/hooks\/catch\//,
  /maker\.ifttt\.com\/trigger\//,
  /hook\.\w{1,9}\.make\.com\//,
  /open\.(?:feishu\.cn|larksuite\.com)\/open-apis\/bot\/v2\/hook\//,
  /api\.netlify\.com\/build_hooks\//,
  /api\.vercel\.com\/v1\/integrations\/deploy\//,
  /hc-ping\.com\//,
];

const SIGNING_PARAMETERS = "sig|signature|x-amz-signature|x-goog-signature|hmac|code|sign-in|jwt|ticket";

const PLACES: Readonly<Record<string, Place>> = {
  passwordInUrl: {
    pattern: /:\/\/[^\s:/"'`]{0,200}:(?<value>[^\s/"'`<>]{1,2000})(?=@[\w[$<{/])/g,
    // Manuals write `user:secret@host` as often as `user:password@host`.
    holdsSecret: (password) => isGiven(password) && password !== "secret",
  },
  tokenAsUserInUrl: {
    pattern: /:\/\/(?<value>[\w-]{20,200})(?=(?::x-oauth-basic|:)?@)/g,
    holdsSecret: isGenerated,
  },
  webhookPath: {
    pattern: new RegExp(`(?:${WEBHOOKS.map(({ source }) => source).join("|")})(?<value>[\\w/@-]+)`, "g"),
    holdsSecret: (path) => isGiven(path) && hasLettersAndDigits(path),
  },
  otherWebhookPath: {
    pattern: /:\/\/[^\s/]{1,200}(?:\/[\w.-]{1,40}){0,3}?\/(?:web)?hooks?\/(?<value>[\w-]{20,})/g,
    holdsSecret: (path) => isGenerated(path) && hasLettersAndDigits(path),
  },
  keyAsCurlUser: {
    pattern: /\s(?:-u|--user) ["']?(?<value>[\w-]{20,200})(?=:["']?(?:\s|$))/g,
    holdsSecret: isGenerated,
  },
  signatureInUrl: {
    pattern: new RegExp(`[?&;#](?:${SIGNING_PARAMETERS})=(?<value>[\\w%+/=~.-]+)`, "gi"),
    holdsSecret: isGenerated,
  },
  authorizationHeader: {
    pattern:
      /authorization[\\"'\]]{0,3} ?[:=,] ?[\\"']{0,2}(?:basic|bearer|token|bot|apikey|key) (?<value>[\w.~+/=:|-]+)/gi,
    holdsSecret: (value) => isGiven(value) && (hasLettersAndDigits(value) || looksGenerated(value, 8)),
  },
  bearerToken: {
    pattern: /\bbearer (?<value>[\w.~+/=-]{15,}[\w=])/gi,
    holdsSecret: (value) => isGenerated(value) || (isGiven(value) && hasBothCasesAndDigits(value)),
  },
};

/** A `Cookie` or `Set-Cookie` header, or curl's flag for one, up to the end of its line or string. */
const COOKIES = /(?:cookie[\\"']{0,2} ?[:=]|--cookie|\s-b) ?[\\"']{0,2}(?<pairs>[\w.-]{1,80}=[^\n"'`]+)/gi;
const COOKIE = /(?<![^\s;])(?<name>[\w.-]{1,80})=(?<value>[^\s;,\\]+)/g;
const SESSION_COOKIE = /sess|sid|auth|token|jwt|login|remember/i;
const COOKIE_ATTRIBUTE = /^(?:domain|path|expires)$/i;

const isSecretCookie = (name: string, value: string): boolean => {
  if (COOKIE_ATTRIBUTE.test(name) || isStandIn(value)) return false;
  return looksGenerated(value, 12) || (SESSION_COOKIE.test(name) && value.length >= 6 && /\d/.test(value));
};

function* cookies(text: string): Generator<Span> {
  for (const header of matchesOf(COOKIES, text)) {
    const pairs = header.groups?.pairs ?? "";
    const offset = spanAtEnd(header, pairs).start;
    for (const cookie of matchesOf(COOKIE, pairs)) {
      const { name = "", value = "" } = cookie.groups ?? {};
      const { start, end } = spanAtEnd(cookie, value);
      if (isSecretCookie(name, value)) yield { start: offset + start, end: offset + end };
    }
  }
}

export function* httpCredentials(text: string): Generator<Span> {
  for (const { pattern, holdsSecret } of Object.values(PLACES)) {
    for (const match of matchesOf(pattern, text)) {
      const value = match.groups?.value ?? "";
      if (holdsSecret(value)) yield spanAtEnd(match, value);
    }
  }
  yield* cookies(text);
}
