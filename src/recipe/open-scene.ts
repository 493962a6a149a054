import { openContext } from "../browser/context";
import { Scene, type SceneOptions } from "../browser/scene";
import { Evidence } from "./evidence";
import type { Handles } from "./handles";

export async function openScene(
  title: string,
  handles: Handles,
  options: Omit<SceneOptions, "timeouts" | "onFront">,
): Promise<{ scene: Scene; evidence: Evidence }> {
  const context = await openContext(await handles.browser.get(), handles.project, handles.login?.state);
  const evidence = await Evidence.start(context, handles);
  const scene = await Scene.open(context, {
    ...options,
    timeouts: handles.project.config.timeouts,
    onFront: evidence.film,
  });
  await evidence.startTrace(title);
  return { scene, evidence };
}
