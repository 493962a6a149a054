import { defineCommand } from "citty";
import { EXIT } from "../../src/base/errors";
import { workOnJob } from "../../src/hub/jobs/worker";

export default defineCommand({ meta: {}, run: () => workOnJob().then(() => EXIT.passed) });
