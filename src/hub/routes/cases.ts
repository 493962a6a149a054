// Stored test cases, and the executions that group them.
import { z } from "zod";
import { Done, PROJECT } from "../../base/hub/endpoint";
import { Id, Label } from "../../base/hub/names";
import { route } from "../route";
import * as cases from "../store/cases";
import * as executions from "../store/executions";
import { ById, Paging } from "./shapes";

export const pushCase = route({
  method: "POST",
  path: `${PROJECT}/cases`,
  summary: "Store a spec. One with the same path gets a new version, if anything changed.",
  access: "member",
  body: cases.NewCase,
  limit: "documentBytes",
  returns: cases.CaseInfo.extend({ change: cases.Change }),
  handle: ({ hub, caller, body }) => cases.pushCase(hub.db, caller, body),
});

export const listCases = route({
  method: "GET",
  path: `${PROJECT}/cases`,
  summary: "The stored cases, each in its newest version",
  access: "viewer",
  returns: z.object({ cases: z.array(cases.CaseInfo) }),
  handle: ({ hub, caller }) => ({ cases: cases.casesOf(hub.db, caller.project) }),
});

export const getCase = route({
  method: "GET",
  path: `${PROJECT}/cases/:id`,
  summary: "A stored case with its files",
  access: "viewer",
  params: ById,
  query: z.object({ version: z.coerce.number().int().positive().optional() }),
  returns: cases.StoredCase,
  handle: ({ hub, caller, params, query }) => cases.caseOf(hub.db, caller.project, params.id, query.version),
});

export const deleteCase = route({
  method: "DELETE",
  path: `${PROJECT}/cases/:id`,
  summary: "Take a case off the list. The executions that hold it keep it.",
  access: "member",
  params: ById,
  returns: Done,
  handle: ({ hub, caller: { project }, params: { id } }) => cases.deleteCase(hub.db, project, id),
});

export const createExecution = route({
  method: "POST",
  path: `${PROJECT}/executions`,
  summary: "Group cases, in their present versions, into an execution",
  access: "member",
  body: z.object({ name: Label, cases: z.array(Id).min(1).max(5_000) }),
  returns: executions.Execution,
  handle: ({ hub, caller, body }) => executions.createExecution(hub.db, caller, body.name, body.cases),
});

export const listExecutions = route({
  method: "GET",
  path: `${PROJECT}/executions`,
  summary: "The project's executions, newest first",
  access: "viewer",
  query: Paging,
  returns: z.object({ executions: z.array(executions.Execution) }),
  handle: ({ hub, caller, query }) => ({
    executions: executions.newestExecutions(hub.db, caller.project, query.limit, query.offset),
  }),
});

export const getExecution = route({
  method: "GET",
  path: `${PROJECT}/executions/:id`,
  summary: "An execution, with the latest result of each case",
  access: "viewer",
  params: ById,
  returns: executions.Execution,
  handle: ({ hub, caller, params }) => executions.executionOf(hub.db, caller.project, params.id),
});
