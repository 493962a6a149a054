import { expect, test } from "bun:test";
import { parseAddress, withoutLogins } from "./address";

const parse = (text) => parseAddress(text, "/home/project");
const DOLTHUB = "https://doltremoteapi.dolthub.com/acme/memory";

test.each([
  ["aws://my-bucket/team/proj/main", "s3", "aws://my-bucket/team/proj/main"],
  [" S3://my-bucket/team/proj/main/ ", "s3", "aws://my-bucket/team/proj/main"],
  ["aws://[manifests:my-bucket]/team/", "s3+dynamodb", "aws://[manifests:my-bucket]/team"],
  ["gs://bucket/team/proj/main", "gcs", "gs://bucket/team/proj/main"],
  ["https://www.dolthub.com/repositories/acme/memory", "dolthub", DOLTHUB],
  ["https://dolthub.com/repositories/acme/memory/data/main", "dolthub", DOLTHUB],
  ["acme/memory", "dolthub", DOLTHUB],
  ["hosted", "hosted", "hosted"],
  ["https://hub.example.com:8443/p/shop/", "hosted", "https://hub.example.com:8443/p/shop"],
  ["file:///abs/path/to/local-shared/", "folder", "file:///abs/path/to/local-shared"],
  ["/srv/team memory", "folder", "file:///srv/team%20memory"],
  ["../shared", "folder", "file:///home/shared"],
  ["/srv/memory.git", "git", "git+file:///srv/memory.git"],
  ["git+file:///srv/memory", "git", "git+file:///srv/memory"],
  ["https://git.example.com/acme/memory.git", "git", "git+https://git.example.com/acme/memory.git"],
  ["git@git.example.com:acme/memory.git", "git", "git+ssh://git@git.example.com/./acme/memory.git"],
  ["https://dolt.example.com:50051/acme/memory", "dolt", "https://dolt.example.com:50051/acme/memory"],
  ["az://account/container/memory", "dolt", "az://account/container/memory"],
])("%p is a remote of kind %s", (text, kind, url) => {
  expect(parse(text)).toMatchObject({ kind, url });
  expect(parse(url)).toEqual(parse(text));
});

test("a bucket's address is split", () => {
  expect(parse("s3://my.bucket/a/b")).toMatchObject({ bucket: "my.bucket", prefix: "a/b" });
  expect(parse("aws://[table:bucket]/a/b")).toMatchObject({ bucket: "bucket", prefix: "a/b" });
});

test.each([
  ["", /not an address/],
  ["memory", /not an address/],
  ["--force", /not an address/],
  ["ftp://example.com/memory", /not an address/],
  ["aws://my-bucket", /needs a bucket and a path/],
  ["aws://[bucket]/path", /needs a bucket and a path/],
  ["gs://bucket/", /needs a bucket and a path/],
  ["file://shared/memory", /not an absolute path/],
  ["aws://bucket/a\nb", /control character/],
  ["/srv/c#/memory", /Dolt cannot sync through/],
  ["hosted:my_shop", /is not an address/],
])("%p is refused", (text, message) => {
  expect(() => parse(text)).toThrow(message);
});

test("a login is kept for Dolt and left out of what is shown", () => {
  expect(parse("https://ci:hunter2@git.example.com/memory.git")).toEqual({
    kind: "git",
    url: "git+https://ci:hunter2@git.example.com/memory.git",
    shown: "git+https://git.example.com/memory.git",
  });
  expect(parse("git+ssh://git@example.com/memory.git").shown).toBe("git+ssh://git@example.com/memory.git");
  expect(parse("/home/a@b/memory").shown).toBe("file:///home/a@b/memory");
  expect(withoutLogins("cannot read 'https://hunter2@example.com/a'")).toBe("cannot read 'https://example.com/a'");
});

test.each([
  "s3://KEY:hunter2/more@bucket/path",
  "ftp://ci:hunter2@example.com/memory",
  "https://example.com/memory?token=hunter2",
  "https://ci:hunter2#x@example.com/memory.git",
  "https://ci:x hunter2@example.com/memory.git",
])("the refusal of %p does not repeat its secret", (text) => {
  expect(() => parse(text)).toThrow(/^The remote (?!.*hunter2)/);
});
