// Usage: bench-hub.ts. The compiled hub on loopback: many uploads and jobs at once, a large upload, and SIGKILL among
// them. It fails if anything is lost or doubled. docs/reference/benchmarks.md has the method.
import { cpus, loadavg } from "node:os";
import { tempProject } from "../tests/support/executable";
import { killedAmongJobs, manyJobs } from "./bench-hub/jobs";
import { killedAmongUploads, largeUpload, manyUploads } from "./bench-hub/uploads";

console.log(`On ${cpus().length} cores of ${cpus()[0]?.model}, with a load of ${loadavg()[0]?.toFixed(1)}`);
for (const measure of [manyUploads, manyJobs, largeUpload, killedAmongUploads, killedAmongJobs]) {
  using folder = tempProject();
  console.log(await measure(folder.path));
}
