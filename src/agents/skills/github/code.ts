// The tools for files, branches and commits.
import { isUtf8 } from "node:buffer";
import { z } from "zod";
import { ZibbyError } from "../../../base/errors";
import { segments } from "../service/address";
import { collect, Offset } from "../service/paging";
import { listing, Portion } from "../service/reply";
import { type Operation, operation } from "../service/service";
import { type GitHub, repoPath } from "./client";
import { ChangedFile, IN_REPO, RANGE, Sha, Word } from "./shapes";

const LARGEST_FILE = 10_000_000;
const EXECUTABLE = "100755";
const ORDINARY = "100644";

const Entry = z.object({ name: z.string(), type: z.string(), size: z.number() });
const Content = Entry.extend({ sha: z.string(), encoding: z.string().optional(), content: z.string().nullish() });
const Head = z.object({ object: Sha }).transform(({ object }) => object);
const Tree = z.object({ tree: z.array(z.object({ path: z.string(), mode: z.string() })) });
const Change = z.strictObject({ path: Word, content: z.string().nullable() });
const Commit = z
  .object({
    sha: z.string(),
    commit: z.object({ message: z.string(), author: z.object({ name: z.string(), date: z.string() }).nullish() }),
  })
  .transform(({ sha, commit: { message, author } }) => ({ sha, author: author?.name, date: author?.date, message }));
const FilesOfCommit = z.object({ files: z.array(ChangedFile).default([]) }).transform(({ files }) => files);

type Place = { path: string; ref?: string; offset: number };

async function readFile(github: GitHub, repo: string, { path, ref, offset }: Place): Promise<Portion> {
  const inner = path.replace(/^\.?\/|^\.$|\/$/g, "");
  const address = `${repo}/contents${inner && `/${segments(inner)}`}`;
  const found = await github.json(z.union([z.array(Entry), Content]), address, { query: { ref } });
  if (Array.isArray(found)) return new Portion("entries", found, { offset, beside: { path } });
  const { type, size, sha, encoding, content } = found;
  const unreadable = (what: string): ZibbyError =>
    new ZibbyError(`${path} is ${what}.`, `Only text files of up to ${LARGEST_FILE / 1e6} MB can be read.`);
  if (type !== "file") throw unreadable(`a ${type}`);
  if (size > LARGEST_FILE) throw unreadable(`${size} bytes long`);
  // Above 1 MB the content is left out, and has to be asked for as a blob.
  const encoded =
    encoding === "base64"
      ? content
      : (await github.json(Content.pick({ content: true }), `${repo}/git/blobs/${sha}`)).content;
  const bytes = Buffer.from(encoded ?? "", "base64");
  if (!isUtf8(bytes)) throw unreadable("not UTF-8 text");
  return new Portion("content", bytes.toString(), { offset, beside: { path, size } });
}

type Changes = { branch: string; message: string; files: z.infer<typeof Change>[] };

/** Only the last request changes the branch, and it fails if somebody has pushed meanwhile. */
async function commit(github: GitHub, repo: string, { branch, message, files }: Changes): Promise<object> {
  const parent = await github.json(Head, `${repo}/git/ref/heads/${segments(branch)}`);
  const { tree: base } = await github.json(z.object({ tree: Sha }), `${repo}/git/commits/${parent}`);
  const before = await github.json(Tree, `${repo}/git/trees/${base}`, { query: { recursive: 1 } });
  const executables = new Set(before.tree.filter(({ mode }) => mode === EXECUTABLE).map(({ path }) => path));
  const entries = files.map(({ path, content }) => ({
    path,
    type: "blob",
    mode: executables.has(path) ? EXECUTABLE : ORDINARY,
    ...(content === null ? { sha: null } : { content }),
  }));
  const tree = await github.json(Sha, `${repo}/git/trees`, {
    method: "POST",
    json: { base_tree: base, tree: entries },
  });
  if (tree === base) return { branch, sha: parent, unchanged: true };
  const sha = await github.json(Sha, `${repo}/git/commits`, {
    method: "POST",
    json: { message, tree, parents: [parent] },
  });
  await github.send(`${repo}/git/refs/heads/${segments(branch)}`, { method: "PATCH", json: { sha, force: false } });
  return { branch, sha };
}

export function codeTools(github: GitHub): Operation[] {
  return [
    operation(
      "github_get_file",
      "Read a text file, or list a folder",
      { ...IN_REPO, path: z.string(), ref: Word.optional(), offset: Offset },
      (args) => readFile(github, repoPath(args), args),
    ),
    operation(
      "github_create_branch",
      "Create a branch at the default branch, or at the branch, tag or commit in from",
      { ...IN_REPO, branch: Word, from: Word.optional() },
      async ({ branch, from, ...names }) => {
        const repo = repoPath(names);
        const sha = await github.json(Sha, `${repo}/commits/${segments(from ?? (await github.defaultBranch(repo)))}`);
        await github.send(`${repo}/git/refs`, { method: "POST", json: { ref: `refs/heads/${branch}`, sha } });
        return { branch, sha };
      },
    ),
    operation(
      "github_commit_files",
      "Write whole text files to a branch, in one commit. A content of null deletes the file",
      { ...IN_REPO, branch: Word, message: Word, files: z.array(Change).min(1) },
      (args) => commit(github, repoPath(args), args),
    ),
    operation(
      "github_list_commits",
      "Commits, newest first, with the first line of each message",
      { ...IN_REPO, branch: Word.optional(), path: Word.optional(), ...RANGE },
      (args) => {
        const Brief = Commit.transform((each) => ({ ...each, message: each.message.split("\n")[0] }));
        const query = { sha: args.branch, path: args.path };
        return listing("commits", github.pages(z.array(Brief), `${repoPath(args)}/commits`, query), args);
      },
    ),
    operation(
      "github_get_commit",
      "A commit and its patches",
      { ...IN_REPO, sha: Word, offset: Offset },
      async (args) => {
        const path = `${repoPath(args)}/commits/${segments(args.sha)}`;
        const beside = await github.json(Commit, path, { query: { per_page: 1 } });
        const { items } = await collect(github.pages(FilesOfCommit, path));
        return new Portion("files", items, { offset: args.offset, beside });
      },
    ),
  ];
}
