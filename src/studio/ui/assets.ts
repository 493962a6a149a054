import { files } from "zibby:studio";

/** The web app, by file name. Its page also loads settings.js, which whoever serves or writes these files adds. */
export function uiFiles(): typeof files {
  return files;
}
