// The first form that fits a clause reads it, so their order matters.
import type { Form } from "../form";
import { BROWSING } from "./browsing";
import { GESTURES } from "./gestures";
import { INPUT } from "./input";
import { LIST_CHECKS } from "./list-checks";
import { PAGE_CHECKS } from "./page-checks";
import { PRESENCE_CHECKS } from "./presence-checks";
import { VALUE_CHECKS } from "./value-checks";
import { WAITING } from "./waiting";

export const ACTION_FORMS: Record<string, Form[]> = { ...BROWSING, ...GESTURES, ...INPUT, ...WAITING };
export const CHECK_FORMS: Record<string, Form[]> = {
  ...PAGE_CHECKS,
  ...LIST_CHECKS,
  ...PRESENCE_CHECKS,
  ...VALUE_CHECKS,
};
