import type { Project } from "../base/project/project";
import { readTest } from "../language/rules/rules";
import type { Test } from "../model/test";
import { readRecording, recordingPath } from "../runner/recordings/store";
import { isFileTest } from "./test-files/model";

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
