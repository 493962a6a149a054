// Deployed workflows and their variables.
import { z } from "zod";
import { Done, PROJECT } from "../../base/hub/endpoint";
import { Refusal } from "../../base/hub/refusal";
import { refuseIfOff } from "../jobs/notifier";
import { route } from "../route";
import * as deployments from "../store/deployments";
import { endJob, jobsThatAre } from "../store/jobs";
import { ByWorkflow } from "./shapes";

const USUAL_SECONDS = 600;

const Names = z.object({ names: z.array(z.string()).describe("Values are never given back") });

export const deployWorkflow = route({
  method: "POST",
  path: `${PROJECT}/workflows`,
  summary: "Deploy a workflow, whose code the hub will run. One with the same name gets a new version.",
  access: "deployer",
  body: deployments.NewDeployment,
  limit: "documentBytes",
  returns: deployments.DeploymentInfo.extend({ isNew: z.boolean().describe("False where nothing had changed") }),
  handle({ hub, caller, body }) {
    refuseIfOff(hub.limits);
    const { timeoutSeconds = Math.min(USUAL_SECONDS, hub.limits.jobSeconds) } = body;
    if (timeoutSeconds > hub.limits.jobSeconds)
      throw new Refusal(
        400,
        `This hub lets a job run for at most ${hub.limits.jobSeconds} s, not ${timeoutSeconds} s.`,
        "Give a shorter --timeout, or start the hub with a higher --max-job-time.",
      );
    return deployments.deploy(hub.db, caller, { ...body, timeoutSeconds });
  },
});

export const listWorkflows = route({
  method: "GET",
  path: `${PROJECT}/workflows`,
  summary: "The deployed workflows, each in its newest version",
  access: "viewer",
  returns: z.object({ workflows: z.array(deployments.DeploymentInfo) }),
  handle: ({ hub, caller }) => ({ workflows: deployments.deploymentsOf(hub.db, caller.project) }),
});

export const getWorkflow = route({
  method: "GET",
  path: `${PROJECT}/workflows/:workflow`,
  summary: "A deployed workflow with its files",
  // The project's config is among the files, and may hold passwords.
  access: "deployer",
  params: ByWorkflow,
  query: z.object({ version: z.coerce.number().int().positive().optional() }),
  returns: deployments.Deployment,
  handle({ hub: { db }, caller, params, query }) {
    const { uuid, version } = deployments.findDeployment(db, caller.project, params.workflow);
    return deployments.deploymentAt(db, uuid, query.version ?? version);
  },
});

export const deleteWorkflow = route({
  method: "DELETE",
  path: `${PROJECT}/workflows/:workflow`,
  summary: "Delete a workflow's versions and variables, and cancel its jobs that wait",
  access: "deployer",
  params: ByWorkflow,
  returns: Done,
  handle({ hub: { db }, caller, params }) {
    const { uuid } = deployments.findDeployment(db, caller.project, params.workflow);
    const reason = `${caller.user} deleted the workflow.`;
    db.transaction(() => {
      for (const id of jobsThatAre(db, "queued", uuid)) endJob(db, id, { status: "cancelled", reason });
      deployments.deleteDeployment(db, uuid);
    });
  },
});

export const listVariables = route({
  method: "GET",
  path: `${PROJECT}/workflows/:workflow/env`,
  summary: "The names of a workflow's variables",
  access: "deployer",
  params: ByWorkflow,
  returns: Names,
  handle({ hub: { db }, caller, params }) {
    const { uuid } = deployments.findDeployment(db, caller.project, params.workflow);
    return { names: Object.keys(deployments.variablesOf(db, uuid)).sort() };
  },
});

export const changeVariables = route({
  method: "POST",
  path: `${PROJECT}/workflows/:workflow/env`,
  summary: "Set and unset variables, for the jobs that start from now on",
  access: "deployer",
  params: ByWorkflow,
  body: z.strictObject({ set: deployments.Variables.default({}), unset: z.array(z.string()).default([]) }),
  returns: Names,
  handle({ hub: { db }, caller, params, body }) {
    const { uuid } = deployments.findDeployment(db, caller.project, params.workflow);
    return { names: deployments.changeVariables(db, uuid, body.set, body.unset) };
  },
});
