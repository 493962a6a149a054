import { join } from "node:path";
import { z } from "zod";
import { homeOf } from "../../base/environment";
import { ZibbyError } from "../../base/errors";
import { raceDeadline } from "../../base/race-deadline";
import { type Launch, SERVER, type Setup, TOKEN_VARIABLE } from "./adapter";

/** The fence. A Codex that does not know one of these refuses to start, and so it should. */
const REQUIRED = [
  'sandbox_mode="read-only"',
  'approval_policy="never"',
  'web_search="disabled"',
  "features.shell_tool=false",
];

/** What a version does not know of these, it does not have. */
const OPTIONAL = [
  ...["agents.enabled", "analytics.enabled", "skills.include_instructions"],
  ...["include_environment_context", "include_permissions_instructions"],
  ...`unified_exec view_image image_generation apps plugins hooks goals memories multi_agent browser_use computer_use
    sleep_tool tool_suggest shell_snapshot unbounded_connection_retries`
    .split(/\s+/)
    .map((feature) => `features.${feature}`),
];

const UserConfig = z.object({
  model_provider: z.string().optional(),
  openai_base_url: z.string().optional(),
  cli_auth_credentials_store: z.string().optional(),
  mcp_servers: z.record(z.string(), z.unknown()).default({}),
});
type UserConfig = z.infer<typeof UserConfig>;

/** A JSON string is also a TOML one. */
const quoted = JSON.stringify;

export async function launchCodex(setup: Setup): Promise<Launch> {
  const { prompt, url, model, write } = setup;
  const [user, { key, baseUrl }] = await Promise.all([neededUserConfig(setup), openAiVariables(setup)]);
  const servers = [
    ...Object.keys(user?.mcp_servers ?? {}).flatMap((name) =>
      name === SERVER ? [] : `${quoted(name)}={enabled=false}`,
    ),
    // omit_tools_from keeps the tools from being hidden behind a search or a script.
    `${SERVER}={url=${quoted(url)},bearer_token_env_var="${TOKEN_VARIABLE}",required=true,` +
      'default_tools_approval_mode="approve",omit_tools_from=["deferred","code_mode"]}',
  ];
  const settings = [
    ...REQUIRED,
    ...(await knownOf(OPTIONAL, setup)).map((name) => `${name}=false`),
    ...["project_doc_max_bytes=0", "notify=[]", `mcp_servers={${servers.join(",")}}`],
    `model_instructions_file=${quoted(write("config", "system.md", prompt))}`,
    ...(baseUrl ? [`openai_base_url=${quoted(baseUrl)}`] : []),
  ];
  return {
    args: [
      ...["exec", "--json", "--skip-git-repo-check", "--ignore-rules", "--ephemeral"],
      ...(user ? [] : ["--ignore-user-config"]),
      ...settings.flatMap((setting) => ["-c", setting]),
      ...(model ? ["--model", model] : []),
    ],
    env: { CODEX_API_KEY: key },
  };
}

/** The user's config.toml, if Codex needs it to find the model's service or the login. */
async function neededUserConfig({ env }: Setup): Promise<UserConfig | undefined> {
  const file = Bun.file(join(env.CODEX_HOME ?? join(homeOf(env), ".codex"), "config.toml"));
  if (!(await file.exists())) return undefined;
  try {
    const config = UserConfig.parse(Bun.TOML.parse(await file.text()));
    return config.model_provider || config.openai_base_url || config.cli_auth_credentials_store ? config : undefined;
  } catch (cause) {
    throw new ZibbyError(`Codex's settings in ${file.name} cannot be read.`, "Run `codex` to see what is wrong.", {
      cause,
    });
  }
}

/** Codex ignores both variables. They may be meant for the app under test, so a stored login comes first. */
async function openAiVariables(setup: Setup): Promise<{ key?: string; baseUrl?: string }> {
  const { CODEX_API_KEY, OPENAI_API_KEY, OPENAI_BASE_URL } = setup.env;
  const inDoubt = !CODEX_API_KEY && (OPENAI_API_KEY || OPENAI_BASE_URL);
  if (inDoubt && (await ask(["login", "status"], setup)).ok) return {};
  return { key: CODEX_API_KEY || OPENAI_API_KEY, baseUrl: OPENAI_BASE_URL };
}

/** An unknown setting is fatal, and Codex names only the first. */
async function knownOf(names: string[], setup: Setup): Promise<string[]> {
  const { stderr } = await ask(["features", "list", ...names.flatMap((name) => ["-c", `${name}=false`])], setup);
  const unknown = stderr.match(/unknown configuration field `(.+?)`/)?.[1];
  const rest = names.filter((name) => name !== unknown && !name.startsWith(`${unknown}.`));
  return rest.length < names.length ? knownOf(rest, setup) : names;
}

async function ask(args: string[], { command, env, folders, spawn }: Setup): Promise<{ ok: boolean; stderr: string }> {
  const child = spawn([...command, ...args], { cwd: folders.work, env, stdio: ["ignore", "ignore", "pipe"] });
  const [exit, stderr] = await raceDeadline(Promise.all([child.exited, new Response(child.stderr).text()]), 15_000);
  return { ok: exit === 0, stderr };
}
