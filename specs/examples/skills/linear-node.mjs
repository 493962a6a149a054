graph.addNode('create_issue', {
  name: 'create_issue',
  skills: ['linear'],
  prompt: (state) => `Create a Linear issue for: ${state.bugReport}`,
  outputSchema: IssueSchema,
});
