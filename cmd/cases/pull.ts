import { fetchCases } from "../../src/hub/client/stored-tests";
import { command } from "../command";
import { DESTINATION, receiveFiles } from "../hub/receive-files";
import { COMMON, connectHub } from "../hub/shared";
import { CASES, chosenCases } from "./choice";

export default command({
  meta: {
    name: "pull",
    description: "Write stored cases into the project",
    example: ["zibby cases pull", "zibby cases pull case_52e8b0d1c6f7 --to /tmp/cases"],
  },
  args: {
    cases: CASES,
    ...DESTINATION,
    ...COMMON,
  },
  async run({ args, positionals }) {
    const { hub, project } = await connectHub(args);
    const cases = await fetchCases(hub, await chosenCases(hub, positionals));
    // Where cases share a file, the copy that was pushed last wins.
    const oldestFirst = cases.toSorted((a, b) => a.pushedAt.localeCompare(b.pushedAt)).flatMap(({ files }) => files);
    return receiveFiles([...new Map(oldestFirst.map((file) => [file.path, file])).values()], project.root, args);
  },
});
