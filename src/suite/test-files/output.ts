import type { Secrets } from "../../sessions/secrets";

const KEPT_BYTES = { head: 16_384, tail: 49_152 };
/** Read beyond what is kept, and dropped once secrets are masked. Half of one would no longer be recognised. */
const MARGIN = 8_192;

/** The start and the end of what a command prints, however much that is. */
export class Output {
  #head = Buffer.alloc(0);
  #tail = Buffer.alloc(0);
  #size = 0;

  add(chunk: Uint8Array): void {
    const room = KEPT_BYTES.head + MARGIN - this.#head.length;
    if (room > 0) this.#head = Buffer.concat([this.#head, chunk.subarray(0, room)]);
    this.#tail = Buffer.concat([this.#tail, chunk.subarray(room)]).subarray(-(KEPT_BYTES.tail + MARGIN));
    this.#size += chunk.length;
  }

  read(secrets: Secrets): { output: string; isCut: boolean } {
    const text = (bytes: Buffer): string => secrets.redact(Bun.stripANSI(bytes.toString()));
    const whole = Buffer.concat([this.#head, this.#tail]);
    const leftOut = this.#size - KEPT_BYTES.head - KEPT_BYTES.tail;
    if (leftOut <= 0) return { output: text(whole), isCut: false };
    const start = Buffer.from(text(this.#head)).subarray(0, -MARGIN);
    const end = Buffer.from(text(whole.subarray(-(KEPT_BYTES.tail + MARGIN)))).subarray(MARGIN);
    return { output: `${start}\n[… ${leftOut} bytes cut …]\n${end}`, isCut: true };
  }
}
