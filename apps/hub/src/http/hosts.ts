/** Keeps a web page away from the hub, whether it calls from another origin or points its own name at this machine. */
import { isIP, isIPv6 } from "node:net";
import { hostname } from "node:os";

export interface Hosts {
  /** The address that the hub listens on, if it does. */
  readonly bound?: string | undefined;
  readonly allowed: ReadonlyArray<string>;
}

const loopback = ["localhost", "127.0.0.1", "[::1]"];

/** Takes a name or an address, with or without a port or a scheme. */
export const parseHost = (text: string): URL | undefined => {
  const authority = isIPv6(text.trim()) ? `[${text.trim()}]` : text.trim().replace(/^https?:\/\//i, "");
  const url = URL.parse(`http://${authority}`);
  return url && url.href === `${url.origin}/` && !url.hostname.includes("*") ? url : undefined;
};

export const isEveryAddress = (bound: string): boolean => bound === "0.0.0.0" || bound === "::";

/** Gives the reason to refuse a request, if there is one. */
export type HostCheck = (host: string | undefined, origin: string | undefined) => string | undefined;

export const hostCheck = ({ bound, allowed }: Hosts): HostCheck => {
  const everywhere = bound !== undefined && isEveryAddress(bound);
  const namesOf = (hosts: ReadonlyArray<string>): Set<string> =>
    new Set(hosts.flatMap((host) => parseHost(host)?.hostname ?? []));
  const names = namesOf([...loopback, ...allowed, ...(bound ? [bound] : []), ...(everywhere ? [hostname()] : [])]);
  // A proxy may put the hub's own address in Host, and leave its public name in Origin.
  const proxies = new Set(allowed.map((host) => parseHost(host)?.host));
  // Only a name can be pointed at this machine by someone else, so a hub on every address answers to any address.
  const answersTo = (name: string): boolean =>
    names.has(name) || (everywhere && isIP(name.replace(/^\[|\]$/g, "")) > 0);

  return (host = "", origin) => {
    const target = parseHost(host);
    if (!target || !answersTo(target.hostname)) {
      return `This hub does not answer to the Host ${JSON.stringify(host)}. If it should, add that to allowedHosts.`;
    }
    if (origin === undefined) return undefined;
    const from = URL.parse(origin)?.host;
    if (from === target.host || (from && proxies.has(from))) return undefined;
    return `A page from the Origin ${JSON.stringify(origin)} may not use this hub.`;
  };
};
