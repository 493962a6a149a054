import { github } from "../src/agents/skills/github/service";
import { serviceCommand } from "./mcp-service";

export default serviceCommand(github, { sendsFiles: false });
