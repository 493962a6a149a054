// A scriptedAgents whose plays share a memory. It has no Dolt, so the mirror holds it all.
import { eq, like } from "drizzle-orm";
import { type Play, type Played, type ScriptedAgent, scriptedAgents } from "../../../tests/support/scripted-agent";
import { Config } from "../../base/project/config";
import { type Lesson, printLesson } from "../learn/lesson";
import { Memory, type MemoryDb } from "../memory";
import { resolutions } from "../mirror/tables";
import { RunMemory } from "../run-memory";

export type Calls = [tool: string, args: Record<string, unknown>][];

export type AgentsWithMemory = {
  /** Each play is a run of its own and, unless it names a `file`, a new spec. */
  play(play: Play & { name: string }): Promise<Played>;
  read<Result>(query: (db: MemoryDb) => Result): Promise<Result>;
  /** Rewrites the lessons of a site with a sum that holds, as another zibby could. */
  tamper(name: string, change: (lesson: Lesson) => unknown, wording?: string): Promise<void>;
  root: string;
};

/** An agent that makes these calls, in order. */
export const making =
  (...calls: Calls) =>
  async ({ call }: ScriptedAgent): Promise<void> => {
    for (const [tool, args] of calls) await call(tool, args);
  };

/** Call it in a `describe`. */
export function agentsWithMemory(): AgentsWithMemory {
  const driver = scriptedAgents();
  const project = { root: driver.project.path, env: {}, config: Config.parse({}) };
  const warn = (): void => {};
  let specs = 0;

  async function read<Result>(query: (db: MemoryDb) => Result): Promise<Result> {
    using memory = await Memory.open({ ...project, warn }, { create: true });
    return await memory.read(query);
  }

  return {
    root: project.root,
    read,
    async play({ settings, ...play }) {
      await using memory = new RunMemory(project, { interrupt: new AbortController().signal, warn });
      return await driver.play({
        file: `spec${++specs}`,
        ...play,
        memory,
        settings: { recordings: "use", ...settings },
      });
    },
    tamper: (name, change, newWording) =>
      read((db) => {
        const rows = db
          .select()
          .from(resolutions)
          .where(like(resolutions.page, `/${name}%`))
          .all();
        if (rows.length === 0) throw new Error(`Nothing was learned of ${name}.`);
        for (const { id, steps, wording: old } of rows) {
          const [lesson, wording] = [JSON.parse(steps), newWording ?? old];
          change(lesson);
          db.update(resolutions)
            .set({ wording, steps: printLesson(lesson, wording) })
            .where(eq(resolutions.id, id))
            .run();
        }
      }),
  };
}
