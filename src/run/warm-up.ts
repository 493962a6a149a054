import type { Project } from "../project/project";
import { readRecording, recordingPath } from "../recording/store";
import { readTest } from "../rules/rules";
import type { Test } from "../spec/model";
import { isFileTest } from "../testfile/model";

/** By then the browser's process has been started. */
const DELAY_MS = 40;

/** The rules and the schemas are compiled on first use. This has that done while zibby waits for the browser anyway. */
export function warmUpSoon(test: Test, project: Project): Disposable {
  return setTimeout(() => {
    try {
      if (isFileTest(test)) return;
      readTest(test);
      readRecording(recordingPath(project, test));
    } catch {
      // The test itself meets the fault again, and reports it.
    }
  }, DELAY_MS);
}
