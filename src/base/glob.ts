/** A user's glob as Bun reads it. On Windows a backslash parts folders, where Bun would take it for an escape. */
export function globPattern(written: string): string {
  return process.platform === "win32" ? written.replaceAll("\\", "/") : written;
}
