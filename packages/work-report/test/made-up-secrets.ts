import { createHash } from "node:crypto";

const DIGITS = "0123456789";
const UPPER = "ABCDEFGHIJKLMNOPQRSTUVWXYZ";
const LOWER = UPPER.toLowerCase();
const ALPHANUMERIC = UPPER + LOWER + DIGITS;
const ALPHABETS = {
  a: ALPHANUMERIC,
  b: `${ALPHANUMERIC}+/`,
  u: `${ALPHANUMERIC}_-`,
  h: `${DIGITS}abcdef`,
  d: DIGITS,
  l: UPPER + LOWER,
  U: UPPER + DIGITS,
  s: LOWER + DIGITS,
};

/** Fills each `{a36}` with 36 characters of the alphabet `a`, so that no secret stands in the source. */
export const madeUp = (form, seed = 0) =>
  form.replace(/\{([abuhdlUs])(\d+)\}/g, (_, name, length, at) => {
    const bytes = createHash("shake256", { outputLength: Number(length) })
      .update(`${seed}/${at}/${form}`)
      .digest();
    return Array.from(bytes, (byte) => ALPHABETS[name][byte % ALPHABETS[name].length]).join("");
  });

/** The forms in which vendors issue keys. */
export const keyForms = `
  A3-{U6}-{U11}-{U5}-{U5}-{U5} ops_eyJ{b260} p8e-{a32} AGE-SECRET-KEY-1{U58} pat{a14}.{h64} LTAI{a20}
  sk-ant-api03-{u93}AA sk-ant-admin01-{u93}AA sk-ant-oat01-{u95} AKCp{a69} cmVmd{a59} ATATT3{u177}=0A1B2C3D
  AKIA{U16} ASIA{U16} ABSK{b120}= bedrock-api-key-{b200} {a3}8Q~{u34} 4b1d{a38} CLOJARS_{h60} v1.0-{h24}-{h146}
  dapi{h32} dnkey-{s26}-{s52} dop_v1_{h64} doo_v1_{h64} dor_v1_{h64} M{a25}.{u6}.{u38} dp.pt.{a43} dp.st.dev.{a43}
  sl.{u135} duffel_live_{u43} dt0c01.{U24}.{U64} EZAK{a54} EZTK{a54} EAAC{a180} FLWSECK_TEST-{h32}-X
  fo1_{u43} fm2_{b140} fio-u-{u64} AIza{u35} ya29.{u120} GOCSPX-{u28} 1//0{u99}
  ghp_{a36} gho_{a36} ghu_{a36} ghs_{a36} ghr_{a36} github_pat_{a22}_{a59}
  glpat-{u20} glpat-{u40}.01{s7} glcbt-64_{u20} gldt-{u20} glffct-{u20} glft-{u20} glimt-{u25} glagent-{u50}
  gloas-{h64} glptt-{h40} GR1348941{u20} glrt-{u20} glsoat-{u20}
  eyJrIjoi{a90} glc_{b80} glsa_{a32}_{h8} pat.{u22}.{a24}.{a20} {a14}.atlasv1.{a67} HRKU-AA{u58} hf_{l34} api_org_{l34}
  ico-{a32} s-s4t2ud-{h64} eyJ{u33}.eyJ{u80}.{u43} lin_api_{a40} {h32}-us21 key-{h32} pk.eyJ{a57}.{u22} {a6}_{a29}_mmk
  NRAK-{U27} NRII-{u32} NRJS-{h19} ntn_{d11}{a35} secret_{a43} npm_{a36} API-{U26}
  sk-{a48} sk-proj-{u156} sk-svcacct-{u156} sk-or-v1-{h64} sk-{h32} sha256~{u43} pplx-{a48} gsk_{a52} xai-{a80} r8_{a37}
  access-production-{h8}-{h4}-{h4}-{h4}-{h12} pscale_tkn_{u43} pscale_pw_{u43} pscale_oauth_{u43} PMAK-{h24}-{h34}
  pnu_{a36} pul-{h40} pypi-AgEIcHlwaS5vcmc{u150} rdme_{s70} rubygems_{h48} tk-us-{u48} SG.{u22}.{u43}
  xkeysib-{h64}-{a16} sntrys_eyJ{b120}_{b43} sntryu_{h64} sm_pat_{a16} shippo_live_{h40}
  shpat_{h32} shpca_{h32} shppa_{h32} shpss_{h32} xapp-1-{U11}-{d13}-{h64} xoxb-{d12}-{d13}-{a24}
  xoxp-{d12}-{d12}-{d13}-{h32} xoxe.xoxp-1-{U164} xoxe-1-{U146} squ_{h40} sgp_{h16}_{h40} sq0atp-{u22} EAAA{u60}
  sk_live_{a24} sk_test_{a99} rk_live_{a24} whsec_{a32} {d10}:AA{u33} SK{h32} tfp_{a44}_{a14} hvs.{u95} hvb.{u150}
  AQVN{u36} YCM{u37} dckr_pat_{u27} sbp_{h40} tskey-auth-{a12}-{a32} figd_{u40} nfp_{a36} re_{a8}_{a24}
  ZXlKaGJHY2lPaU{b90} ZXlKMGVYQWlPaU{b90} t1.{u90}.{u86} sc_{s9}.{s5}.acc_{s12}.{a60}
  lsv2_pt_{h32}_{h10} nvapi-{u64} pat-na1-{h8}-{h4}-{h4}-{h4}-{h12} rw_{h48} rwa_{h8}-{h4}-{h4}-{h4}-{h12}`
  .trim()
  .split(/\s+/);
