/** A secret is never written into a script. */
export function fromEnvironment(name: string): string {
  const value = process.env[name];
  if (value === undefined) throw new Error(`Set the environment variable ${name} to run this test.`);
  return value;
}
