// What the editor offers while a line is typed.
import type { Project } from "../../base/project/project";
import { raceDeadline } from "../../base/race-deadline";
import type { StepContext } from "../../browser/steps/step-driver";
import { ACTION_FORMS, CHECK_FORMS } from "../../language/rules/forms/all";
import { BUILT_IN_UNIQUES } from "../../model/unique";
import { loadUnsaved } from "../../runner/load-specs";
import type { LiveDraft } from "../../suite/live-draft/live-draft";
import {
  LONGEST_TEXT,
  namesOn,
  type PageName,
  type Spell,
  spellerFor,
  textsIn,
} from "../../suite/live-draft/page-names";
import type { SpecFile } from "./spec-file";
import type { Completions } from "./views";

const MOST_TEXTS = 300;
const MOST_OPTIONS = 30;
const PATIENCE_MS = 15_000;

function linesFor({ sort, name, options = [] }: PageName, spell: Spell): Completions["lines"] {
  const own = spell(name);
  if (!own) return [];
  if (sort === "field") return [{ text: `Type "" into ${own}`, hole: 'Type "'.length }];
  if (sort === "toggle") return [{ text: `Tick ${own}` }, { text: `Untick ${own}` }];
  if (sort !== "list") return [{ text: `Click ${own}` }];
  const labels = options.slice(0, MOST_OPTIONS).flatMap((option) => spell(option) ?? []);
  return labels.map((label) => ({ text: `Select ${label} from ${own}` }));
}

async function ofPage(context: StepContext, draft: LiveDraft): Promise<Pick<Completions, "lines" | "names">> {
  const spell = spellerFor(context, draft.secrets);
  const [controls, shown] = await Promise.all([namesOn(context), context.browsing.text()]);
  const texts = textsIn(shown)
    .filter((text) => text.length <= LONGEST_TEXT)
    .slice(0, MOST_TEXTS)
    .flatMap((text) => spell(text) ?? []);
  const named = controls.flatMap(({ sort, name, options = [] }) => [
    { text: spell(name), sort },
    ...options.slice(0, MOST_OPTIONS).map((option) => ({ text: spell(option), sort: "option" })),
  ]);
  const all = [...named, ...texts.map((text) => ({ text, sort: "text" }))];
  return {
    lines: [
      ...controls.flatMap((one) => linesFor(one, spell)),
      ...texts.map((text) => ({ text: `Verify ${text} is shown` })),
    ],
    names: [...Map.groupBy(all, ({ text }) => text)].flatMap(([text, [first]]) =>
      text && first ? { ...first, text } : [],
    ),
  };
}

function phrasesFor({ file, text }: SpecFile, project: Project): string[] {
  try {
    return loadUnsaved(file, text, project).phrases();
  } catch {
    // Running a line tells of a file of phrases that cannot be read.
    return [];
  }
}

/** No value of a variable is among them. */
export async function completionsFor(spec: SpecFile, draft: LiveDraft, project: Project): Promise<Completions> {
  const context = draft.live?.context;
  const page = context && (await raceDeadline(ofPage(context, draft), PATIENCE_MS).catch(() => undefined));
  const forms = [ACTION_FORMS, CHECK_FORMS].flatMap((groups) => Object.values(groups).flat());
  const { variables, secrets } = project.config;
  const used = context?.variables.uses().map(({ name }) => name) ?? [];
  return {
    ...(page ?? { lines: [], names: [] }),
    phrases: phrasesFor(spec, project),
    wordings: [...new Set(forms.flatMap(({ examples }) => examples))],
    variables: [...new Set([...used, ...Object.keys(variables), ...secrets, ...BUILT_IN_UNIQUES, "today"])],
  };
}
