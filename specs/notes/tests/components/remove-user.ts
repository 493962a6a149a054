import { component, p, step } from "@zibby/testing";

export default component("remove_user", {
  params: { email: "string" },
  steps: [
    step({
      name: "Remove the user and their notes",
      // A parameter is data to the shell. Doubling its quotes makes it data to SQL too.
      run: `
        email=$(sed "s/'/''/g" <<< ${p.email})
        sqlite3 -cmd ".timeout 10000" notes.db "
          DELETE FROM notes WHERE author = '$email';
          DELETE FROM users WHERE email = '$email'"
      `,
    }),
  ],
});
