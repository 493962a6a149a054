import { openContext } from "../browser/context";
import { Scene, type SceneOptions } from "../browser/scene";
import { Evidence } from "./evidence";
import type { Handles } from "./handles";

export async function openScene(
  title: string,
  handles: Handles,
  options: Omit<SceneOptions, "timeouts" | "onFront">,
): Promise<{ scene: Scene; evidence: Evidence }> {
  const { browser, project, login, spare } = handles;
  const { timeouts } = project.config;
  const scene =
    (login?.state ? undefined : await spare?.take()) ??
    (await Scene.open(await openContext(await browser.get(), project, login?.state), { timeouts }));
  const evidence = await Evidence.start(scene, handles);
  scene.handTo({ ...options, timeouts, onFront: evidence.film });
  await evidence.startTrace(title);
  return { scene, evidence };
}
