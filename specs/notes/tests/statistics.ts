import { step, test, url } from "@zibby/testing";
import create_user from "./components/create-user";
import remove_user from "./components/remove-user";

const email = "counter@example.test";

export default test("statistics", {
  name: "The statistics count users",
  description: "The page exists only in the preview of a feature branch. Elsewhere the test is inactive.",
  requires: [{ page: "/statistics" }],
  setup: [create_user({ email })],
  steps: [
    step({
      name: "At least this test's user is counted",
      run: `
        agent-browser open ${url("/statistics")}
        test "$(agent-browser get text "#users")" -ge 1
      `,
    }),
  ],
  teardown: [remove_user({ email })],
});
