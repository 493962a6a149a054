import { slack } from "../src/skills/slack/service";
import { serviceCommand } from "./mcp-service";

export default serviceCommand(slack, { sendsFiles: true });
