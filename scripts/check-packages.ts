// Usage: check-packages.ts. Installs the last commit with `npm install -g`, both ways, and runs the demo with each.
// The demo is the copy's first run, and has only loopback, so this needs Linux.
import { join } from "node:path";
import { pathToFileURL } from "node:url";
import { $ } from "bun";
import { ROOT, tempProject } from "../tests/support/executable";

const WITH_ONLY_LOOPBACK = ["unshare", "--map-root-user", "--net", "sh", "-c", 'ip link set lo up && exec "$@"', "sh"];

using folder = tempProject();
const clone = join(folder.path, "clone");
await $`git clone --quiet ${ROOT} ${clone}`;
const tarball = (await $`npm pack --silent --pack-destination ${folder.path}`.cwd(clone).text()).trim();
const sources = { tarball: join(folder.path, tarball), "git URL": `git+${pathToFileURL(clone)}` };

for (const [kind, source] of Object.entries(sources)) {
  using prefix = tempProject();
  using elsewhere = tempProject();
  console.log(`== From a ${kind}`);
  await $`npm install --global --prefix ${prefix.path} ${source}`.cwd(elsewhere.path);
  await $`${WITH_ONLY_LOOPBACK} ${join(prefix.path, "bin/zibby")} demo --headless`.cwd(elsewhere.path);
}
console.log("Both installs ran the demo with no network.");
