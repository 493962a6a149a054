import { expect, test } from "bun:test";
import { MemoryProject, rowOf } from "../testing";
import { inserts } from "./statements";

test("an error gives Dolt's reason without the data, and takes back the open transaction", async () => {
  using project = new MemoryProject();
  using _ = await project.open();
  await using dolt = project.dolt();
  const content = "it's: private\\ ".repeat(100);
  const [insert] = inserts(
    "insights",
    Array.from({ length: 200 }, (_, n) => rowOf("insights", { id: `${n}`, content })),
  );
  await dolt.sql(`START TRANSACTION; ${insert}`);
  const error = await dolt.sql(insert.replace("insights", "absent")).catch((error) => error);
  expect(error.reason).toBe("table not found: absent");
  expect(await dolt.sql("SELECT * FROM insights;")).toEqual([]);

  // The end of its input, as when zibby alone is killed.
  await dolt.sql(`START TRANSACTION; ${insert}`);
  await dolt.close();
  expect(await dolt.sql("SELECT * FROM dolt_status;")).toEqual([]);

  await expect(dolt.sql("SELECT SLEEP(50);", { timeoutMs: 100 })).rejects.toThrow("no answer within 0.1 s");
  expect(await dolt.sql("SELECT 1 AS first; SELECT 2 AS last;")).toEqual([{ last: 2 }]);
});
