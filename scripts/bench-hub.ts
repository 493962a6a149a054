// Usage: bench-hub.ts. The compiled hub on loopback: many uploads and jobs at once, a large upload, and SIGKILL among
// them. It fails if anything is lost or doubled. docs/reference/benchmarks.md has the method.
import { tempProject } from "../tests/support/executable";
import { LOAD, MACHINE } from "./bench/main";
import { killedAmongJobs, manyJobs } from "./bench-hub/jobs";
import { killedAmongUploads, largeUpload, manyUploads } from "./bench-hub/uploads";

console.log(`On ${MACHINE}, with a load of ${LOAD}`);
for (const measure of [manyUploads, manyJobs, largeUpload, killedAmongUploads, killedAmongJobs]) {
  using folder = tempProject();
  console.log(await measure(folder.path));
}
