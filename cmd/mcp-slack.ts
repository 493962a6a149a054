import { slack } from "../src/agents/skills/slack/service";
import { serviceCommand } from "./mcp-service";

export default serviceCommand(slack, { sendsFiles: true });
