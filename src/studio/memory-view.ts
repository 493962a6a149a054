import { explain } from "../base/errors";
import type { ProjectPlace } from "../base/project/root";
import { memoryExists } from "../memory/paths";
import type { MemoryView } from "./views";

/** Memory that is missing or broken is one view's message, and spoils no other. */
export async function memoryView(project: ProjectPlace): Promise<MemoryView> {
  if (!memoryExists(project.root))
    return {
      absence: { message: "This project has no test memory yet.", hint: "Start one with: zibby test --memory" },
    };
  try {
    return { figures: await (await import("./memory-figures")).memoryFigures(project) };
  } catch (error) {
    const { message, hint } = explain(error);
    return { absence: { message, hint } };
  }
}
