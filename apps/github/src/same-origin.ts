import { type OutboundRequest, type OutboundResponse, outboundFetch } from "@runwarden/outbound";
import { TrackerError } from "@runwarden/supervisor";

const followed = new Set([301, 302, 307, 308]);
const maxRedirects = 5;

/**
 * Follows a renamed repository with the same method and body, where `fetch` would turn a POST into a GET. It never
 * leaves the origin, so neither the token nor an issue's text can reach another host.
 */
export const fetchWithinOrigin = async (first: string, request: OutboundRequest): Promise<OutboundResponse> => {
  let url = new URL(first);
  for (let hop = 0; hop <= maxRedirects; hop++) {
    const response = await outboundFetch(url, request);
    const location = response.headers.get("location");
    if (!followed.has(response.status) || location === null) return response;
    await response.body?.cancel();
    const next = new URL(location, url);
    if (next.origin !== url.origin) {
      const message = `${url.origin} redirected to ${next.origin}, which is not followed. Check the base URL.`;
      throw new TrackerError({ outcome: "refused", message });
    }
    url = next;
  }
  throw new TrackerError({ outcome: "refused", message: `GitHub redirected more than ${maxRedirects} times.` });
};
