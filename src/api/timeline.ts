import { oneLine } from "../base/screen";
import { hosted } from "../workflows/hosted";

const printing =
  (label: string) =>
  (message: string): void => {
    const text = hosted.getStore()?.session.secrets.redact(String(message)) ?? String(message);
    console.log(`  ${label.padEnd(9)} ${oneLine(text)}`);
  };

/** Adds a line to a run's progress. Unlike what console.log() prints, it has a workflow's secrets taken out. */
export const timeline = {
  step: printing("step"),
  stepInfo: printing("info"),
  stepTool: printing("tool"),
  stepMemory: printing("memory"),
  stepFail: printing("problem"),
};
