import { scriptHeaders, scriptOptions } from "../browser/context";
import { configSecrets } from "../project/config-secrets";
import { printScript, type ScriptInput } from "../script/script";
import { FILES } from "../session/session";
import type { Handles } from "./handles";
import type { Assertions, BrowserResult, PlaywrightScript } from "./schemas";

export async function generateScript(
  test: Assertions,
  result: BrowserResult,
  handles: Handles,
): Promise<PlaywrightScript> {
  const {
    project: { config },
    session,
    settings,
  } = handles;
  const fromConfig = Object.keys(configSecrets(config)).map((name) => ({ name, source: "secret" as const }));
  const stop = result.failure && {
    index: result.lines.findIndex(({ status }) => status === result.status),
    reason: result.failure.reason,
  };
  const input: ScriptInput = {
    test: session.redact(test),
    events: result.steps,
    stop,
    judgements: result.lines.map(
      ({ judgement }) => judgement && `An agent judged it by eye (${judgement.verdict}): ${judgement.reason}`,
    ),
    variables: [...result.variables, ...fromConfig],
    hasClosedRoots: result.hasClosedRoots,
    timeouts: config.timeouts,
    use: scriptOptions(config),
    headers: scriptHeaders(config),
  };
  const { script, secrets } = printScript(input);
  session.writeText(FILES.script, script);
  const printed = { success: true, scriptPath: FILES.script, complete: result.passed, secrets, script };
  if (!settings.verify || !result.passed) return printed;
  const { verifyScript } = await import("../script/verify");
  return { ...printed, verification: await verifyScript(input, handles) };
}
