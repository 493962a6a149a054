import { files } from "zibby:studio";

/** The web app, by file name. */
export function uiFiles(): typeof files {
  return files;
}
