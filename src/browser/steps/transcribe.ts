import type { StepDriver } from "./step-driver";

const LONGEST = 4_000;

/** Keeps a text with the step's event. It is masked before it is cut, which could leave half a secret. */
export function transcribe(label: string, whole: string, { browsing, context }: StepDriver): void {
  const text = browsing.options.secrets?.redact(whole) ?? whole;
  context.transcripts?.set(label, text.length > LONGEST ? `${text.slice(0, LONGEST)}…` : text);
}
