import { agentStep, step, test } from "@zibby/testing";
import create_user from "./components/create-user";
import remove_user from "./components/remove-user";
import sign_in from "./components/sign-in";

const email = "rambler@example.test";

export default test("long_title", {
  name: "A long title fits the list",
  description: "No command can say whether a layout looks right, so an agent does.",
  setup: [
    create_user({ email }),
    step({
      name: "Store a note with a long title",
      run: `
        sqlite3 -cmd ".timeout 10000" notes.db "INSERT INTO notes (author, title)
          VALUES ('${email}', 'Sow the runner beans in May, once the last frost has gone and the canes are up')"
      `,
    }),
  ],
  steps: [
    sign_in({ email }),
    agentStep({
      name: "The title is readable",
      prompt: "Is the note's whole title readable, with nothing cut off or overlapping?",
    }),
    'Verify "Sow the runner beans" is shown',
  ],
  teardown: [remove_user({ email })],
});
