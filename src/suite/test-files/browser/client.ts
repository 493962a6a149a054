// The other end of the server, for `zibby step`.
import type { Env } from "../../../base/environment";
import { ZibbyError } from "../../../base/errors";
import { fetchKeepingLocal } from "../../../base/loopback";
import { type LineReply, STEP_URL } from "./protocol";

/** The wait ends with the step's time limit, when the runner answers or ends this process. */
export async function sendLine(text: string, env: Env): Promise<LineReply> {
  const url = env[STEP_URL];
  if (!url)
    throw new ZibbyError(
      "zibby step works only inside a step of a test file, whose browser it uses.",
      `Put it in a step({ name, run }) under tests/ and run: zibby test. To try lines by themselves: zibby test 'Open /. Click "Sign in"'`,
    );
  const body = JSON.stringify({ text, env });
  const hint = "A step must wait for the commands that it starts.";
  const response = await fetchKeepingLocal(url, { method: "POST", body, timeout: false } as RequestInit).catch(
    (cause) => {
      throw new ZibbyError("The test that started this command no longer answers.", hint, { cause });
    },
  );
  if (!response.ok) throw new ZibbyError(await response.text(), hint);
  return (await response.json()) as LineReply;
}
