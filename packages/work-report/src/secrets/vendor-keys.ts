/** Keys that say by their prefix or their shape who issued them, and so need no label. */

import { matchesOf, type Span, spanOf } from "../spans.ts";
import { hasBothCasesAndDigits, readsAsWords } from "./appearance.ts";

/** Each issuer's prefixes, separated by spaces. */
type Prefixes = Readonly<Record<string, string>>;

/** Followed by letters, digits, `_` and `-`, in one part or in several with dots between them. */
const URL_SAFE: Prefixes = {
  Anthropic: "sk-ant-",
  Atlassian: "ATATT3 ATCTT3 ATBB",
  Brevo: "xkeysib- xsmtpsib-",
  Buildkite: "bkua_",
  CircleCI: "CCIPAT_ CCIPRJ_",
  Cloudflare: "v1.0-",
  "Defined Networking": "dnkey-",
  DigitalOcean: "dop_v1_ doo_v1_ dor_v1_",
  Docker: "dckr_pat_ dckr_oat_",
  Doppler: "dp.pt. dp.st. dp.sa. dp.ct.",
  Duffel: "duffel_live_ duffel_test_",
  Dynatrace: "dt0c01.",
  Figma: "figd_",
  Flutterwave: "FLWSECK- FLWSECK_TEST-",
  "Fly.io": "fo1_",
  "Frame.io": "fio-u-",
  GitHub: "ghp_ gho_ ghu_ ghs_ ghr_ github_pat_",
  GitLab: "glpat- gldt- glrt- glcbt- glptt- glft- glffct- glimt- glagent- gloas- glsoat- GR1348941",
  Google: "AIza ya29. GOCSPX- 1//0",
  Grafana: "glsa_",
  Heroku: "HRKU-",
  HubSpot: "pat-na1- pat-eu1-",
  Intra42: "s-s4t2ud- s-s4t2af-",
  LangSmith: "lsv2_pt_ lsv2_sk_",
  Linear: "lin_api_ lin_oauth_",
  Mapbox: "sk.eyJ pk.eyJ",
  "New Relic": "NRAK- NRII- NRJS-",
  NVIDIA: "nvapi-",
  "OpenAI, and those who follow it": "sk-",
  OpenShift: "sha256~",
  Pinecone: "pcsk_",
  Plaid: "access-sandbox- access-development- access-production-",
  PlanetScale: "pscale_tkn_ pscale_pw_ pscale_oauth_",
  Postman: "PMAK-",
  PyPI: "pypi-Ag",
  Runwarden: "rw_ rwa_",
  Scalingo: "tk-us-",
  SendGrid: "SG.",
  SettleMint: "sm_aat_ sm_pat_ sm_sat_",
  Shippo: "shippo_live_ shippo_test_",
  Shopify: "shpat_ shpca_ shppa_ shpss_",
  Slack: "xoxa- xoxb- xoxc- xoxe- xoxo- xoxp- xoxr- xoxs- xoxe.xoxb- xoxe.xoxp- xapp-",
  Sourcegraph: "sgp_",
  Square: "sq0atp- sq0csp-",
  Stripe: "sk_live_ sk_test_ sk_prod_ rk_live_ rk_test_ rk_prod_",
  Supabase: "sbp_ sb_secret_",
  Tailscale: "tskey-",
  Tavily: "tvly-",
  Typeform: "tfp_",
  Vault: "hvs. hvb. hvr.",
  age: "AGE-SECRET-KEY-1",
};

/** Prefixes with which a name could begin too. They count only before a long run of letters and digits. */
const ALPHANUMERIC: Prefixes = {
  Adobe: "p8e-",
  Cerebras: "csk-",
  Clojars: "CLOJARS_",
  ElevenLabs: "sk_",
  Fireworks: "fw_",
  Groq: "gsk_",
  "Hugging Face": "hf_ api_org_",
  Infracost: "ico-",
  Netlify: "nfp_",
  Notion: "ntn_ secret_",
  Octopus: "API-",
  Perplexity: "pplx-",
  PostHog: "phx_",
  Prefect: "pnu_",
  Pulumi: "pul-",
  ReadMe: "rdme_",
  Render: "rnd_",
  Replicate: "r8_",
  RubyGems: "rubygems_",
  Sentry: "sntryu_",
  Sonar: "squ_ sqp_ sqa_",
  Vercel: "vcp_ vck_",
  npm: "npm_",
  xAI: "xai-",
};

/** Followed by base64. */
const BASE64: Prefixes = {
  "1Password's service accounts": "ops_eyJ",
  Bedrock: "bedrock-api-key-",
  "Fly.io": "fm1a_ fm1r_ fm2_",
  Grafana: "glc_ eyJrIjoi",
  Sentry: "sntrys_",
  Stripe: "whsec_",
  "A JSON Web Token, encoded again": "ZXlKaGJHY2lPaU ZXlKMGVYQWlPaU",
  "A private key's PEM header, encoded again": "LS0tLS1CRUdJTiBSU0EgUFJJ LS0tLS1CRUdJTiBFQyBQUkl LS0tLS1CRUdJTiBQUklW",
};

/** Keys whose prefix is too slight to tell them by, or that have none. */
const SHAPES: Readonly<Record<string, RegExp>> = {
  "1Password": /A3-[A-Z\d]{6}-[A-Z\d-]{29,30}/,
  Airtable: /pat[A-Za-z\d]{14}\.[a-f\d]{64}/,
  Alibaba: /LTAI[A-Za-z\d]{12,20}/,
  Artifactory: /AKCp[A-Za-z\d]{60,80}|cmVmd[A-Za-z\d]{59}/,
  AWS: /(?:AKIA|ASIA|ABIA|ACCA|A3T[A-Z\d])[A-Z\d]{16}/,
  Azure: /[\w~.]{3}\dQ~[\w~.-]{31,34}/,
  Authress: /(?:sc|ext|scauth|authress)_[A-Za-z\d]{5,30}\.[A-Za-z\d]{4,6}\.acc[_-][\w-]{10,32}\.[\w+/=-]{30,120}/,
  Bedrock: /ABSK[A-Za-z\d+/]{100,300}={0,2}/,
  ClickHouse: /4b1d(?![a-f\d]{38})[A-Za-z\d]{38}/,
  Databricks: /dapi[a-f\d]{32}(?:-\d)?/,
  Discord: /[MNO][A-Za-z\d]{22,27}\.[\w-]{6}\.[\w-]{27,40}/,
  Dropbox: /sl\.(?:u\.)?[\w-]{130,2000}/,
  EasyPost: /EZ[AT]K[A-Za-z\d]{54}/,
  Facebook: /EAA[A-Z][A-Za-z\d]{90,500}/,
  Harness: /[ps]at\.[\w-]{22}\.[A-Za-z\d]{24}\.[A-Za-z\d]{20}/,
  "Hugging Face, whose keys have no digits, and so may read as words": /(?:hf|api_org)_[A-Za-z]{34}/,
  Mailchimp: /[a-f\d]{32}-us\d{1,2}/,
  Mailgun: /key-[a-f\d]{32}/,
  MaxMind: /[A-Za-z\d]{6}_[A-Za-z\d]{29}_mmk/,
  Resend: /re_[A-Za-z\d]{8}_[A-Za-z\d]{24}/,
  Square: /EAAA[\w-]{60}/,
  Telegram: /(?:bot)?\d{8,12}:A[\w-]{34}/,
  Terraform: /[A-Za-z\d]{14}\.atlasv1\.[\w=-]{60,90}/,
  Twilio: /SK[a-f\d]{32}/,
  Yandex: /AQVN[\w-]{35,38}|YC[A-Za-z][\w-]{37}|t1\.[\w-]{20,400}={0,2}\.[\w-]{86}={0,2}/,
};

/** Not in the middle of a word, though an escape such as `\n` or `%3D` may come just before. */
const START = String.raw`(?:(?<![A-Za-z\d])|(?<=\\[nrt]|%[\dA-F]{2}))`;

const anyPrefixOf = (issuers: Prefixes): string =>
  Object.values(issuers)
    .flatMap((prefixes) => prefixes.split(" "))
    .sort((a, b) => b.length - a.length)
    .join("|")
    .replaceAll(".", String.raw`\.`);

const prefixed = (issuers: Prefixes, body: RegExp): RegExp =>
  new RegExp(`${START}(?:${anyPrefixOf(issuers)})(?<body>${body.source})`, "g");

const anyShape = (): string =>
  Object.values(SHAPES)
    .map((shape) => shape.source)
    .join("|");

const PREFIXED_KEYS: ReadonlyArray<RegExp> = [
  prefixed(URL_SAFE, /(?:[a-z]{2,12}\.)?[\w-]{16,}(?:\.[\w-]{9,}){0,3}(?:={1,2}[A-F\d]{8}\b)?/),
  prefixed(ALPHANUMERIC, /[A-Za-z\d]{24,}/),
  prefixed(BASE64, /[\w+/=]{24,}/),
];
/** A shape may turn up by chance inside encoded data, so it must stand clear of any. */
const SHAPED_KEY = new RegExp(`${START}(?<![+_-]|[A-Za-z\\d+/]{24}/)(?:${anyShape()})(?![A-Za-z\\d+])`, "g");
const JSON_WEB_TOKEN = new RegExp(String.raw`${START}(?<![_-])eyJ[\w-]{8,}\.[\w-]{2,}(?:\.[\w-]+){1,3}`, "g");
const EXAMPLE = /x{8}|X{8}/;

/** `sk-learn-model-selection` and `ghp_xxxxxxxx…` begin as keys do, and are none. */
const isKeyBody = (body: string): boolean =>
  !EXAMPLE.test(body) && (hasBothCasesAndDigits(body) || !readsAsWords(body));

export function* vendorKeys(text: string): Generator<Span> {
  for (const pattern of PREFIXED_KEYS) {
    for (const match of matchesOf(pattern, text)) {
      if (isKeyBody(match.groups?.body ?? "")) yield spanOf(match);
    }
  }
  for (const pattern of [SHAPED_KEY, JSON_WEB_TOKEN]) {
    for (const match of matchesOf(pattern, text)) {
      if (!EXAMPLE.test(match[0])) yield spanOf(match);
    }
  }
}
