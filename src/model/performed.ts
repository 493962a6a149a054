import { z } from "zod";
import { Approval } from "./approval";
import { Binding } from "./binding";
import { withMarks } from "./neighbours";
import { Place } from "./place";
import { Target } from "./target";
import { Value } from "./value";

const Argument = z.union([
  z.object({ value: Value }),
  z.object({ labels: z.array(Value) }),
  z.object({ json: z.json() }),
]);
export type Argument = z.infer<typeof Argument>;

/** One Playwright call that acted on the page. */
export const Call = z.object({
  on: z.union([Binding, z.enum(["page", "keyboard", "mouse"])]),
  method: z.string(),
  args: z.array(Argument),
  /** The method is a portable helper that takes the element first. "held": it said that it got there. */
  helper: z.enum(["called", "held"]).optional(),
});
export type Call = z.infer<typeof Call>;

/** What a step found for one of its targets. */
export const Finding = z
  .object({
    /** The target, in words. */
    target: z.string(),
    /** What the element was called when it was first recorded. */
    name: z.string(),
    sort: z.enum(["button", "field", "toggle", "heading", "text"]),
    /** Marks of the page's other controls, none of which can be this one under a new name. */
    others: z.array(z.string()),
    /** The same for those whose names look like data, such as an email address. Memory leaves them out. */
    dataOthers: z.array(z.string()).optional(),
    /** For a control that destroys: marks of the words in its neighbours that create, such as "New invoice". */
    creatable: z.array(z.string()).optional(),
    /** Left out by 0.1.0, which kept only the heading of its section. */
    place: Place.optional(),
    heading: z.string().optional(),
    /** What a heal has put in the target's place. */
    as: Target.optional(),
    /** A person has said that this is the same control. */
    isApproved: z.boolean().optional(),
    /** It is part of a consent banner. */
    isConsent: z.boolean().optional(),
  })
  .overwrite(withMarks);
export type Finding = z.infer<typeof Finding>;

export const Heal = z.object({
  before: z.string(),
  after: z.string(),
  isDismissal: z.boolean().optional(),
  /** Set where it could change the deed. */
  awaits: Approval.optional(),
});
export type Heal = z.infer<typeof Heal>;

const Single = z.object({
  calls: z.array(Call),
  /** The elements that were read, in the order that the step names them. */
  bindings: z.array(Binding),
  /** Which of its ways the step took, in its own terms. */
  way: z.string().optional(),
  /** The label or the value that the step settled on. */
  detail: Value.optional(),
  /** The tab it ran in, in order of opening. */
  tab: z.number().int(),
  /** It began an action, so the logs of dialogs, downloads and notices started afresh. */
  acted: z.boolean(),
  /** The choice before it had started a request, which a script must wait for. */
  awaitedRedraw: z.boolean().optional(),
  /** The check held before the last action too, so it must outlast the answer, and timers of up to this length. */
  outlasts: z.number().optional(),
  /** It first waited for a request that a mock delayed. */
  awaitedRelease: z.boolean().optional(),
  /** What stands for the first part of its address. */
  addressStart: Value.optional(),
  /** It typed into a password field. */
  isPassword: z.boolean().optional(),
  /** It is an absence, which would hold on a broken page too. */
  needsWorkingPage: z.boolean().optional(),
  /** The HTTP status of the error page that it held on. */
  status: z.number().int().optional(),
  /** There it found something outside the site's navigation, header and footer. */
  isInContent: z.boolean().optional(),
  /** It would not have held on a page that an opaque layer hides. */
  needsClearView: z.boolean().optional(),
  /** It compared the page's text with what that was before the last action. */
  needsTextBefore: z.boolean().optional(),
  /** By now the page has used the test's own clipboard, or the stand-in for the file picker. */
  usedClipboard: z.boolean().optional(),
  usedFilePicker: z.boolean().optional(),
  /** When the value was read with which it compared its element, in epoch milliseconds. */
  lookedBackTo: z.number().optional(),
  /** The path of its approved screenshots from the project's root, less the browser and the platform. */
  baseline: z.string().optional(),
  /** The variables that a user's function set. */
  returned: z.array(z.string()).optional(),
  warning: z.string().optional(),
  /** Where its elements stood. */
  places: z.array(z.object({ of: Binding, place: Place })).optional(),
  /** In a recording: it is from before an approval, or lacks a part, and the next run that passes replaces it. */
  isStale: z.boolean().optional(),
  found: z.array(Finding).optional(),
  heals: z.array(Heal).optional(),
});

/** How a step was carried out: all that a script needs to do the same. `parts` are for the steps that it holds. */
export const Performed = Single.extend({ parts: z.array(Single).optional() });
export type Performed = z.infer<typeof Performed>;
