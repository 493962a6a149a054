// What a skill needs of the environment, and which of that is secret.
import type { Env } from "../../base/environment";
import type { ServiceSkill } from "./service/skill";
import type { Skill } from "./skill";

const CREDENTIAL = /auth|cookie|token|key$|secret|pass(word|wd|phrase)?$|credential|webhook|(^|_)(pat|dsn)$/i;

const serviceOf = (skill: Skill): ServiceSkill["service"] | undefined => (skill as Partial<ServiceSkill>).service;

/** A built-in service has several ways to sign in, so it says itself what it lacks. */
export function missingKeys(skill: Skill, env: Env): string[] {
  return serviceOf(skill)?.missing(env) ?? (skill.envKeys ?? []).filter((name) => !env[name]?.trim());
}

export function declaredEnv({ envKeys = [] }: Skill, env: Env): Env {
  return Object.fromEntries(envKeys.map((name) => [name, env[name]]));
}

/** Those of a server's variables or headers whose names say that they are credentials. */
export function credentialsIn(values: Env): [name: string, value: string][] {
  return Object.entries(values).flatMap(([name, value]) =>
    value && CREDENTIAL.test(name) && name !== "XAUTHORITY" ? [[name, value.replace(/^(Bearer|Basic) +/i, "")]] : [],
  );
}

export function secretsOf(skill: Skill, env: Env): [name: string, value: string][] {
  const service = serviceOf(skill);
  return service ? Object.entries(service.secrets(env)) : credentialsIn(declaredEnv(skill, env));
}
