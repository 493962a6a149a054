/** Keeps what was made for each key. Once it holds the `most` keys, it starts afresh. */
export function memo<Result>(most: number): (key: string, make: () => Result) => Result {
  const known = new Map<string, Result>();
  return (key, make) => {
    if (known.has(key)) return known.get(key) as Result;
    const result = make();
    if (known.size >= most) known.clear();
    known.set(key, result);
    return result;
  };
}
