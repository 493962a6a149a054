// The first form that fits a clause reads it, so their order matters.

import type { Form } from "../form";
import { BROWSING } from "./browsing";
import { CALLS } from "./calls";
import { CART_CHECKS } from "./cart";
import { CHANGE_CHECKS, REMEMBERING_FIGURES } from "./change-checks";
import { CHOICES } from "./choices";
import { COLLECTION_CHANGES, REMEMBERING_ITEMS } from "./collection-changes";
import { COLLECTION_CHECKS, ITEM_CHECKS, QUANTIFIED_CHECKS } from "./collection-checks";
import { COLLECTION_SAMENESS } from "./collection-sameness";
import { DATE_CHECKS, DATE_INPUT } from "./dates";
import { DOWNLOAD_CHECKS } from "./download-checks";
import { ENTRY_CHECKS } from "./entry-checks";
import { EXAMPLE_CHECKS } from "./examples";
import { FIGURE_CHECKS } from "./figure-checks";
import { FOCUS_FORMS } from "./focus-checks";
import { GESTURES } from "./gestures";
import { GOALS, MENU_GOALS } from "./goals";
import { HEALTH_CHECKS } from "./health-checks";
import { INPUT } from "./input";
import { LINK_FORMS } from "./link-checks";
import { LIST_CHECKS } from "./list-checks";
import { LOOK_CHECKS } from "./look-checks";
import { MAIL_ACTIONS, MAIL_CHECKS } from "./mail";
import { MOCK_ACTIONS } from "./mocks";
import { OUTCOME_CHECKS } from "./outcomes";
import { PAGE_CHECKS } from "./page-checks";
import { PAGE_OUTCOMES } from "./page-outcomes";
import { GOING_TO_PAGES, NAMED_PAGE_CHECKS } from "./pages";
import { POSITION_CHECKS } from "./position-checks";
import { PRESENCE_CHECKS } from "./presence-checks";
import { PRODUCT_CHECKS } from "./products";
import { API_REQUESTS } from "./requests";
import { RESPONSE_CHECKS } from "./response-checks";
import { SENT_CHECKS } from "./sent-checks";
import { SESSION_OUTCOMES } from "./session-outcomes";
import { SIGNED_IN_CHECKS, SIGNING_IN } from "./signing-in";
import { SILENCE } from "./silence";
import { CLIPBOARD_CHECKS, SURROUNDINGS } from "./surroundings";
import { VALUE_CHECKS } from "./value-checks";
import { WAITING } from "./waiting";

export const ACTION_FORMS: Record<string, Form[]> = {
  ...MOCK_ACTIONS,
  ...API_REQUESTS,
  ...SURROUNDINGS,
  ...MAIL_ACTIONS,
  ...CALLS,
  ...BROWSING,
  ...MENU_GOALS,
  ...GESTURES,
  ...SIGNING_IN,
  ...DATE_INPUT,
  ...INPUT,
  ...CHOICES,
  "Remembering a collection": REMEMBERING_ITEMS,
  ...REMEMBERING_FIGURES,
  ...WAITING,
  ...GOING_TO_PAGES,
  ...GOALS,
};
export const CHECK_FORMS: Record<string, Form[]> = {
  ...RESPONSE_CHECKS,
  ...SENT_CHECKS,
  ...CLIPBOARD_CHECKS,
  ...MAIL_CHECKS,
  ...PAGE_CHECKS,
  ...PRODUCT_CHECKS,
  ...NAMED_PAGE_CHECKS,
  ...SIGNED_IN_CHECKS,
  ...SESSION_OUTCOMES,
  ...ENTRY_CHECKS,
  ...CART_CHECKS,
  ...EXAMPLE_CHECKS,
  ...HEALTH_CHECKS,
  "Links and focus": [...LINK_FORMS, ...FOCUS_FORMS],
  ...SILENCE,
  ...DOWNLOAD_CHECKS,
  ...LOOK_CHECKS,
  ...COLLECTION_CHANGES,
  ...COLLECTION_SAMENESS,
  ...QUANTIFIED_CHECKS,
  ...LIST_CHECKS,
  ...ITEM_CHECKS,
  ...DATE_CHECKS,
  ...CHANGE_CHECKS,
  ...FIGURE_CHECKS,
  ...POSITION_CHECKS,
  ...OUTCOME_CHECKS,
  ...PRESENCE_CHECKS,
  ...VALUE_CHECKS,
  ...COLLECTION_CHECKS,
  ...PAGE_OUTCOMES,
};
