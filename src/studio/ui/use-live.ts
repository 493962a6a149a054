import { useEffect, useState } from "preact/hooks";
import { follow, type Refusal } from "../client";

export type Live<T> = { value?: T; refusal?: Refusal };

/** What `load` gives, kept current. The last value stays while another `key` loads, and when the server goes away. */
export function useLive<T>(key: string, load: () => Promise<T>): Live<T> {
  const [live, setLive] = useState<Live<T>>({});
  useEffect(
    () =>
      follow(
        load,
        (value) => setLive({ value }),
        (refusal) => setLive(({ value }) => ({ value, refusal })),
      ),
    [key],
  );
  return live;
}

/** For what is too dear to ask for again and again, or never changes. */
export function useOnce<T>(load: () => Promise<T>): Live<T> {
  const [live, setLive] = useState<Live<T>>({});
  useEffect(() => {
    load().then(
      (value) => setLive({ value }),
      (refusal) => setLive({ refusal }),
    );
  }, []);
  return live;
}
