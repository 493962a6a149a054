// The flags of the commands that run workflows.

export const name = {
  type: "positional",
  required: true,
  description: "The workflow's folder in .zibby/workflows",
} as const;
export const input = {
  type: "string",
  multiple: true,
  valueHint: "json|key=text|@file|-",
  description: "The workflow's input; may be repeated",
} as const;
export const AGENT_FLAGS = {
  agent: { type: "string", valueHint: "name", description: "Who answers the nodes that name no agent" },
  model: { type: "string", valueHint: "name|auto", description: "That agent's model" },
  headless: { type: "boolean", description: "Show no browser window", negativeDescription: "Show the browser window" },
} as const;
