/** Values that are new for each test and the same throughout it. */
export function uniqueValues(): Record<string, string> {
  const random = (alphabet: string, length: number) =>
    [...crypto.getRandomValues(new Uint32Array(length))].map((number) => alphabet[number % alphabet.length]).join("");
  const word = random("bcdfghjklmnpqrstvwxz", 10);
  return {
    unique: word,
    "unique.email": `test-${word}@example.com`,
    "unique.name": `Tester ${word.replace(/^./, (first) => first.toUpperCase())}`,
    "unique.number": random("123456789", 9),
    "unique.uuid": crypto.randomUUID(),
  };
}
