import { scriptHeaders, scriptOptions } from "../browser/context";
import { configSecrets } from "../project/config-secrets";
import { printScript } from "../script/script";
import { FILES } from "../session/session";
import type { Handles } from "./handles";
import type { Assertions, BrowserResult, PlaywrightScript } from "./schemas";

export function generateScript(
  test: Assertions,
  result: BrowserResult,
  { project: { config }, session }: Handles,
): PlaywrightScript {
  const fromConfig = Object.keys(configSecrets(config)).map((name) => ({ name, source: "secret" as const }));
  const stop = result.failure && {
    index: result.lines.findIndex(({ status }) => status === result.status),
    reason: result.failure.reason,
  };
  const { script, secrets } = printScript({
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
  });
  session.writeText(FILES.script, script);
  return { success: true, scriptPath: FILES.script, complete: result.passed, secrets, script };
}
