import { jira } from "../src/agents/skills/jira/service";
import { serviceCommand } from "./mcp-service";

export default serviceCommand(jira, { sendsFiles: true });
