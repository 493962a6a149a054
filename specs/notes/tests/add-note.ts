import { step, test } from "@zibby/testing";
import create_user from "./components/create-user";
import remove_user from "./components/remove-user";
import sign_in from "./components/sign-in";

const email = "writer@example.test";

export default test("add_note", {
  name: "A new note is stored",
  description: "The page may say that a note was saved. Only the database shows that it was.",
  setup: [create_user({ email })],
  steps: [
    sign_in({ email }),
    step({
      name: "Add a note",
      run: `
        agent-browser fill "#title" "Water the beans"
        zibby step 'Click "Add note"'
      `,
    }),
    'Verify "Note saved" is shown',
    step({
      name: "The note is in the database",
      run: `
        title=$(sqlite3 -cmd ".timeout 10000" notes.db "SELECT title FROM notes WHERE author = '${email}'")
        echo "Stored title: $title"
        test "$title" = "Water the beans"
      `,
    }),
  ],
  teardown: [remove_user({ email })],
});
