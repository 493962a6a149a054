// @zibby/testing: what a test file imports.
export { type Component, component, type Params, p } from "../suite/test-files/component";
export { agentStep, type Step, type Steps, step, url } from "../suite/test-files/step";
export { type Requires, type TestDefinition, type TestOptions, test } from "../suite/test-files/test";
