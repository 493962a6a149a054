// The arguments that Jira's tools share, and the little that they keep of its answers.
import { z } from "zod";
import { AdfNode, fromAdf } from "./adf";

export const IssueKey = z.string().refine((key) => /^([a-z]\w*-)?\d+$/i.test(key), "expected a key such as SHOP-12");
export const ProjectKey = z.string().refine((key) => /^\w+$/.test(key), "expected a key such as SHOP");
export const LongText = z.string().max(32_767);

export const Name = z.object({ name: z.string() }).transform(({ name }) => name);
const Person = z.object({ displayName: z.string().optional() }).transform(({ displayName }) => displayName);
const Text = AdfNode.transform(fromAdf);

const BriefFields = z.object({
  summary: z.string().nullish(),
  status: Name.nullish(),
  issuetype: Name.nullish(),
  priority: Name.nullish(),
  assignee: Person.nullish(),
  updated: z.string().nullish(),
});

export const Attachment = z.object({ id: z.coerce.string(), filename: z.string(), size: z.number().optional() });

const WholeFields = BriefFields.extend({
  reporter: Person.nullish(),
  created: z.string().nullish(),
  labels: z.array(z.string()).nullish(),
  parent: z
    .object({ key: z.string() })
    .transform(({ key }) => key)
    .nullish(),
  attachment: z.array(Attachment).nullish(),
  description: Text.nullish(),
});

/** Jira gives only the fields that are asked for. */
export const BRIEF_FIELDS: string[] = Object.keys(BriefFields.shape);
export const WHOLE_FIELDS: string[] = Object.keys(WholeFields.shape);

export const BriefIssue = z
  .object({ key: z.string(), fields: BriefFields })
  .transform(({ key, fields }) => ({ key, ...fields }));

/** Any other field comes as it is, or as text if it is a document. */
const OtherField = z.union([AdfNode.refine(({ type }) => type === "doc").transform(fromAdf), z.unknown()]);

export const WholeIssue = z.object({ key: z.string(), fields: WholeFields.catchall(OtherField) });

export const Comment = z.object({
  id: z.string(),
  author: Person.nullish(),
  created: z.string().optional(),
  body: Text.nullish(),
});
