import { WorkflowGraph, z } from '@zibby/agent-workflow';

const AssertionsSchema = z.object({
  assertions: z.array(z.string()),
  baseUrl: z.string().url(),
});

const BrowserResultSchema = z.object({
  passed: z.boolean(),
  details: z.array(z.object({ assertion: z.string(), passed: z.boolean() })),
  videoPath: z.string().optional(),
});

const graph = new WorkflowGraph();

graph.addNode('preflight', {
  agent: 'claude',
  prompt: ({ spec }) => `Extract assertions and base URL from: ${spec}`,
  outputSchema: AssertionsSchema,
});

graph.addNode('execute_live', {
  agent: 'cursor',
  skills: ['browser'],
  prompt: ({ preflight }) => `Navigate to ${preflight.baseUrl} and verify: ${preflight.assertions.join('; ')}`,
  outputSchema: BrowserResultSchema,
});

graph.addEdge('preflight', 'execute_live');
graph.setEntryPoint('preflight');

export default graph;
