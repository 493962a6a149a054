/** Has zibby's own code take this machine for Windows, until the end of a `using` block. Paths and programs stay real. */
export function asOnWindows(): Disposable {
  const actAs = (value: NodeJS.Platform): void => void Object.defineProperty(process, "platform", { value });
  const real = process.platform;
  actAs("win32");
  return { [Symbol.dispose]: () => actAs(real) };
}
