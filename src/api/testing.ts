// @zibby/testing: what a test file imports.
export { type Component, component, type Params, p } from "../testfile/component";
export { agentStep, type Step, type Steps, step, url } from "../testfile/step";
export { type Requires, type TestDefinition, type TestOptions, test } from "../testfile/test";
