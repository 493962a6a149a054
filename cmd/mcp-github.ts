import { github } from "../src/skills/github/service";
import { serviceCommand } from "./mcp-service";

export default serviceCommand(github, { sendsFiles: false });
