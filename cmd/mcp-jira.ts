import { jira } from "../src/skills/jira/service";
import { serviceCommand } from "./mcp-service";

export default serviceCommand(jira, { sendsFiles: true });
