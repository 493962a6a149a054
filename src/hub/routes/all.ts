import type { Route } from "../route";
import * as cases from "./cases";
import * as jobs from "./jobs";
import * as logins from "./logins";
import * as memory from "./memory";
import * as people from "./people";
import * as results from "./results";
import * as workflows from "./workflows";

/** A module of this list exports routes and nothing else. Each export's name is its operation's id. */
export const ROUTES: Record<string, Route> = {
  ...logins,
  ...people,
  ...results,
  ...cases,
  ...memory,
  ...workflows,
  ...jobs,
};
