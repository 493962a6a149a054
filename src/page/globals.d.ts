interface Window {
  zibbyProbe: import("./probe").Probe;
  zibbyPassword?(value: string): Promise<void>;
}
