import { openContext } from "../browser/context";
import { tieHttpLogin } from "../browser/http-login";
import { Scene, type SceneOptions } from "../browser/scene";
import { Evidence } from "./evidence";
import type { Handles } from "./handles";

export async function openScene(
  title: string,
  handles: Handles,
  options: Omit<SceneOptions, "timeouts" | "onFront" | "secrets"> = {},
): Promise<{ scene: Scene; evidence: Evidence }> {
  const { browser, project, settings, session, login, spare } = handles;
  const { timeouts } = project.config;
  const scene =
    (login?.state ? undefined : await spare?.take()) ??
    (await Scene.open(await openContext(await browser.get(), project, login?.state), { timeouts }));
  const evidence = await Evidence.start(scene, handles);
  scene.handTo({ ...options, timeouts, secrets: session.secrets, onFront: evidence.film });
  await tieHttpLogin(scene.context, settings.baseUrl ?? project.config.baseUrl);
  await evidence.startTrace(title);
  return { scene, evidence };
}
