interface Window {
  zibbyProbe: import("./probe").Probe;
  zibbyFlash?(text: string): Promise<void>;
  zibbyPassword?(value: string): Promise<void>;
}
