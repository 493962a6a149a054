import { defineCommand } from "citty";
import { EXIT } from "../../src/base/errors";
import { superviseJob } from "../../src/hub/jobs/supervisor";

export default defineCommand({ meta: {}, run: () => superviseJob().then(() => EXIT.passed) });
