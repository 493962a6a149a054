import { z } from "zod";
import { version } from "../../../package.json";
import { ProjectName } from "../../base/hub/names";
import { RefusalBody } from "../../base/hub/refusal";
import type { Limits } from "../limits";
import type { Route } from "../route";

function schemaOf(schema: z.ZodType, io: "input" | "output"): z.core.JSONSchema.BaseSchema {
  const { $schema: _, ...rest } = z.toJSONSchema(schema, { io });
  return rest;
}

function content(form: z.ZodType | string, io: "input" | "output"): object {
  return typeof form === "string" ? { [form]: {} } : { "application/json": { schema: schemaOf(form, io) } };
}

function parameters(schema: z.ZodObject | undefined, place: "path" | "query" | "header"): object[] {
  const { properties = {}, required = [] } = schema ? schemaOf(schema, "input") : {};
  return Object.entries(properties).map(([name, schema]) => ({
    ...{ name, in: place, schema },
    required: required.includes(name),
  }));
}

function operation(operationId: string, route: Route, limits: Limits): object {
  const { summary, access, onlyFor, path, params, query, body, takes, limit = "jsonBytes", returns } = route;
  const sent = body ?? takes;
  const project = path.includes(":project") ? z.object({ project: ProjectName }) : undefined;
  const needs = access === "public" ? "no token" : `the role ${access}${onlyFor ? ` in the project ${onlyFor}` : ""}`;
  return {
    operationId,
    summary,
    description: `Needs ${needs}.`,
    security: access === "public" ? [] : [{ token: [] }],
    parameters: [
      ...parameters(project, "path"),
      ...parameters(params, "path"),
      ...parameters(query, "query"),
      ...parameters(route.headers, "header"),
    ],
    requestBody: sent && {
      description: `At most ${limits[limit] / 1e6} MB.`,
      required: true,
      content: content(sent, "input"),
    },
    responses: {
      200: { description: "Done", content: content(returns, "output") },
      default: { $ref: "#/components/responses/Refusal" },
    },
  };
}

export function describeApi(routes: Record<string, Route>, limits: Limits): object {
  const paths: Record<string, Record<string, object>> = {};
  for (const [name, route] of Object.entries(routes)) {
    const path = route.path.replace(/:(\w+)/g, "{$1}");
    paths[path] = { ...paths[path], [route.method.toLowerCase()]: operation(name, route, limits) };
  }
  return {
    openapi: "3.1.0",
    info: { title: "zibby hub", version },
    paths,
    components: {
      securitySchemes: { token: { type: "http", scheme: "bearer" } },
      responses: { Refusal: { description: "What is wrong, and a remedy", content: content(RefusalBody, "output") } },
    },
  };
}
