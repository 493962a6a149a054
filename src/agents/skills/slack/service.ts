import { defineService, type Service } from "../service/service";
import { Slack } from "./client";
import { directoryTools } from "./directory";
import { messageTools } from "./messages";
import { webhookTools } from "./webhook";

export const slack: Service = defineService({
  id: "slack",
  description: "Post messages and files to Slack, and read its channels",
  logins: [["SLACK_BOT_TOKEN"], ["SLACK_WEBHOOK_URL"]],
  optional: ["SLACK_CHANNEL", "SLACK_TEAM_ID", "SLACK_API_URL"],
  secret: ["SLACK_BOT_TOKEN", "SLACK_WEBHOOK_URL"],
  operations(options) {
    if (!options.env.SLACK_BOT_TOKEN) return webhookTools(options);
    const client = new Slack(options);
    return [...messageTools(client, options), ...directoryTools(client)];
  },
});
