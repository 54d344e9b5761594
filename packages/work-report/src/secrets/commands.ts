/** Passwords that a program takes after a flag whose name does not give it away, such as `mysql -p`. */

import { matchesOf, type Span } from "../spans.ts";
import { isStandIn } from "./appearance.ts";

interface PasswordArgument {
  /** The programs, and their subcommands, as alternatives of a pattern. */
  readonly programs: string;
  /** What leads up to the password. */
  readonly lead: RegExp;
}

/** `-u ada:`, after which the password comes. The quotation mark, if any, opens before the user's name. */
const USER_AND_COLON = /(?:-[a-zA-Z]{0,5}[uU] ?|--(?:proxy-)?user[ =]|-a |--auth[ =])(?<opened>["']?)[^\s:"']{0,100}:/;

/** The last word before a pipe into a program that reads a password from it. */
const PIPED_TO_A_LOGIN = /(?=[^\s|]{1,200} ?\|[^\n|]{0,200}?(?:sudo -S|--password-stdin|--with-token))/;

const PASSWORD_ARGUMENTS: ReadonlyArray<PasswordArgument> = [
  { programs: "curl|http|https|xh", lead: USER_AND_COLON },
  // With a space after it, `-p` prompts, and the next word is the database.
  { programs: "mysql(?:dump|admin|import|sh)?|mariadb(?:-dump|-admin)?|7za?|unrar", lead: /-p/ },
  { programs: "sshpass", lead: /-p ?/ },
  { programs: "(?:docker|podman|buildah|skopeo|oras|registry|az|oc|cf) login|twine upload", lead: /-p / },
  { programs: "mongo(?:sh|dump|restore|export|import)?", lead: /-p / },
  { programs: "(?:redis|valkey)-cli", lead: /-a / },
  { programs: "sqlcmd|bcp|zip|unzip|mosquitto_[ps]ub|ipmitool", lead: /-P / },
  { programs: "ldap(?:search|add|modify|delete|whoami)", lead: /-w / },
  { programs: "smbclient|rpcclient", lead: /-U ?(?<opened>["']?)[^\s%"']{1,100}%/ },
  { programs: "openssl", lead: /(?<opened>["']?)pass:|-k / },
  { programs: "ConvertTo-SecureString", lead: /(?:-String )?(?=["'][^\n]{1,200}-AsPlainText)/ },
  { programs: "echo|printf", lead: PIPED_TO_A_LOGIN },
  { programs: "ssh-keygen", lead: /-[NP] / },
  { programs: "htpasswd", lead: /-[a-zA-Z]{0,3}b[a-zA-Z]{0,3} (?:\S{1,200} ){1,2}(?=[^\s|>])/ },
  { programs: "(?:CREATE|ALTER) (?:USER|ROLE)|IDENTIFIED", lead: /(?:PASSWORD|BY) (?=')/ },
  { programs: "(?:create|alter) (?:user|role)|identified(?= by| with)", lead: /(?:password|by) (?=')/ },
];

/** The words between a program and its flag: in the same command, which a backslash may carry over a line break. */
const SAME_COMMAND = String.raw`(?:[^\n|;]|(?<=\\\r?)\n){0,300}?`;
/** A flag after one of these is another program's, such as the port of `ssh`. */
const ANOTHER_PROGRAM = /&&|\s(?:ssh|scp|rsync|sftp)(?:\s|$)/;
/** A shell's word: in quotes, or up to a space or an operator. */
const WORD = /"(?<double>[^"\n]{1,200})"|'(?<single>[^'\n]{1,200})'|(?<bare>[^\s"'`;|&<>()\\]+)/y;
const OPTION_OR_PORT = /^-|^\d{1,5}:\d{1,5}$/;

const ANY_PROGRAM = new RegExp(String.raw`\b(?:${PASSWORD_ARGUMENTS.map(({ programs }) => programs).join("|")})\s`);
const PATTERNS = PASSWORD_ARGUMENTS.map(
  ({ programs, lead }) =>
    new RegExp(String.raw`(?<![\w.-])(?:${programs})(?=\s)(?<between>${SAME_COMMAND})\s(?:${lead.source})`, "g"),
);

const wordAt = (text: string, at: number, opened: string): Span | undefined => {
  if (opened) {
    const length = text.slice(at, at + 200).search(opened === '"' ? /["\n]/ : /['\n]/);
    if (length >= 0) return { start: at, end: at + length };
  }
  WORD.lastIndex = at;
  const { double, single, bare } = WORD.exec(text)?.groups ?? {};
  const quoted = double ?? single;
  if (quoted) return { start: at + 1, end: at + 1 + quoted.length };
  return bare ? { start: at, end: at + bare.length } : undefined;
};

export function* commandPasswords(text: string): Generator<Span> {
  if (!ANY_PROGRAM.test(text)) return;
  for (const pattern of PATTERNS) {
    for (const match of matchesOf(pattern, text)) {
      const { between = "", opened = "" } = match.groups ?? {};
      const span = wordAt(text, match.index + match[0].length, opened);
      if (!span || ANOTHER_PROGRAM.test(between)) continue;
      const word = text.slice(span.start, span.end);
      if (!isStandIn(word) && !OPTION_OR_PORT.test(word)) yield span;
    }
  }
}
