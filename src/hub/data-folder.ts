import { join, resolve } from "node:path";
import { homeFolder } from "../base/hub/presence";

export const data = {
  type: "string",
  valueHint: "dir",
  description: "The folder with all that the hub stores (default: ~/.zibby/hub)",
} as const;

export function dataFolder(given?: string): string {
  return resolve(given ?? join(homeFolder(process.env), "hub"));
}
