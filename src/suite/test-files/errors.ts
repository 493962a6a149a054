import { explain, ZibbyError } from "../../base/errors";
import { placeInCode } from "../../base/thrown";
import { shownPath } from "../../language/spec/files";
import type { Failure } from "../../model/results";
import type { Place } from "./model";

const PLACE = /^(.+?):(\d+)(?::\d+)?(?:: |$)/;

/** A mistake at a known place in a test file. */
export class TestFileError extends ZibbyError {
  constructor(
    readonly place: Place,
    message: string,
    hint: string,
  ) {
    super(message, hint);
  }
}

/** The user's line that is calling. */
export function caller(): Place {
  const [, file = "", line = 1] = PLACE.exec(placeInCode(new Error()) ?? "") ?? [];
  return { file, line: Number(line) };
}

/** With its file as reports show it. */
export function shown<T extends Partial<Place>>(placed: T, root: string): T {
  return placed.file ? { ...placed, file: shownPath(placed.file, root) } : placed;
}

/** Gives an error this place, unless it has one. */
export function errorAt(place: Place, error: unknown): TestFileError {
  const { message, hint } = explain(error);
  return error instanceof TestFileError ? error : new TestFileError(place, message, hint);
}

export function failureFrom(error: unknown): Failure {
  const fault = [error, (error as Error | undefined)?.cause].find((one) => one instanceof TestFileError);
  const { message, hint } = fault ?? explain(error);
  return { ...fault?.place, reason: message, hint };
}

/** For an error of `importUserFile`, whose message starts with its place. */
export function loadFailureFrom(error: unknown, path: string): Failure & Place {
  const failure = failureFrom(error);
  const [lead = `${path}: `, file = path, line = 1] = (!failure.file && PLACE.exec(failure.reason)) || [];
  return { file, line: Number(line), ...failure, reason: failure.reason.replace(lead, "") };
}
