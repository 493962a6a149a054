// A client's side of a deployment.

import { explain, ZibbyError } from "../../base/errors";
import type { HubClient } from "../../base/hub/client";
import { findCredentials } from "../../base/hub/credentials";
import { Id } from "../../base/hub/names";
import type { Project } from "../../base/project/project";
import { listWorkflows, readManifest, requireWorkflow, type WorkflowPlace } from "../../workflows/catalog";
import { connectHub } from "../client/flags";
import { deployWorkflow, listWorkflows as listDeployed } from "../routes/workflows";
import type { DeploymentInfo } from "../store/deployments";
import { deploySettings, filesToDeploy, tryAlone } from "./bundle";
import { checkReceipt, writeReceipt } from "./receipt";

const HUB_MS = 5_000;

function onlyWorkflow(root: string): WorkflowPlace {
  const [first, ...others] = listWorkflows(root);
  if (!first) throw new ZibbyError("This project has no workflow.", "Make one with: zibby agent new <name>");
  if (others.length === 0) return first;
  const names = [first, ...others].map((each) => each.name).join(", ");
  throw new ZibbyError("This project has several workflows.", `Name the one to deploy: ${names}.`);
}

/** With no name, it takes the project's only workflow. */
export async function deploy(
  hub: HubClient,
  project: Project,
  asked: { name?: string; timeout?: number },
): Promise<DeploymentInfo & { isNew: boolean; files: string[] }> {
  const place = asked.name ? requireWorkflow(project.root, asked.name) : onlyWorkflow(project.root);
  const { name, folder } = place;
  if (!Id.safeParse(name).success)
    throw new ZibbyError(`A hub cannot name a workflow "${name}".`, "Give its folder only letters, digits, - and _.");
  await checkReceipt(folder);
  const files = await filesToDeploy(project, place);
  await tryAlone(name, files);
  const { description } = readManifest(place);
  const timeoutSeconds = asked.timeout ?? deploySettings(place).timeoutSeconds;
  const body = { name, description, timeoutSeconds, secrets: project.config.secrets, files };
  const deployed = await hub.call(deployWorkflow, { body });
  writeReceipt(folder, hub, deployed.uuid);
  return { ...deployed, files: files.map(({ path }) => path) };
}

/** Nothing where no hub is set up. A hub that does not answer costs only a warning. */
export async function deployedOn(args: {
  project?: string;
}): Promise<{ deployed?: DeploymentInfo[]; warning?: string }> {
  try {
    if (!findCredentials(process.env) && !args.project) return {};
    const { hub } = await connectHub(args);
    return { deployed: (await hub.call(listDeployed, { timeoutMs: HUB_MS })).workflows };
  } catch (error) {
    const { message, hint } = explain(error);
    return { warning: `The deployed workflows are not listed. ${message} ${hint}` };
  }
}
