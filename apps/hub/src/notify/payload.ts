import type { Notification } from "@runwarden/supervisor";

/** Slack reads `<…>` as a mention or a link. Servers that copy its webhook also read a bare `@channel`. */
const forSlack = (text: string): string =>
  text
    .replaceAll("&", "&amp;")
    .replaceAll("<", "&lt;")
    .replaceAll(">", "&gt;")
    .replace(/(?<![\p{L}\d])@/gu, "＠");

/** One body for every receiver: Slack reads `text`, ntfy `topic`, `title` and `message`, and a program `mark`. */
export const payloadOf = (notification: Notification, topic?: string): string => {
  const { mark, reminder } = notification;
  const title = `${mark.agent ?? "Runwarden"} ${reminder ? "still needs" : "needs"} you`;
  const message = `${mark.message}\nRun: ${mark.remedy}`;
  const slack = { text: forSlack(`${title}\n${message}`), mrkdwn: false, unfurl_links: false, unfurl_media: false };
  return JSON.stringify({ ...notification, topic, title, message, ...slack });
};
