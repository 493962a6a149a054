import type { Locator, Page } from "playwright-core";

/** With its base64 and the envelope, a picture this large still fits in a reply. */
const LARGEST = 21_000;
const ENCODINGS: [width: number, quality: number][] = [
  [1280, 70],
  [1280, 30],
  [1024, 25],
  [800, 20],
  [512, 10],
  [256, 10],
];

/** Whatever shows a secret, as text or in a field. */
export async function secretHolders(page: Page, secrets: string[]): Promise<Locator[]> {
  const holders: Locator[] = [];
  for (const frame of secrets.length ? page.frames().filter((frame) => frame.url() !== "") : []) {
    const fields = frame.locator("input:not([type=password]), textarea");
    const values = await fields.evaluateAll((all) => all.map((field) => (field as HTMLInputElement).value));
    holders.push(
      ...secrets.map((secret) => frame.getByText(secret)),
      ...values.flatMap((value, index) =>
        secrets.some((secret) => value.includes(secret)) ? [fields.nth(index)] : [],
      ),
    );
  }
  return holders;
}

/** The best picture that is small enough for a reply. */
export async function forModel(png: Uint8Array): Promise<{ data: string; mimeType: string }> {
  let picture = png;
  for (const [width, quality] of ENCODINGS) {
    picture = await new Bun.Image(png)
      .resize(width, width * 2, { fit: "inside", withoutEnlargement: true })
      .webp({ quality })
      .bytes();
    if (picture.length <= LARGEST) break;
  }
  return { data: Buffer.from(picture).toString("base64"), mimeType: "image/webp" };
}
