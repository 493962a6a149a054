import { component, p, step } from "@zibby/testing";
import remove_user from "./remove-user";

export default component("create_user", {
  params: { email: "string" },
  steps: [
    remove_user({ email: p.email }),
    step({
      name: "Create the user",
      run: `
        email=$(sed "s/'/''/g" <<< ${p.email})
        password="pw-$RANDOM-$RANDOM-$RANDOM"
        sqlite3 -cmd ".timeout 10000" notes.db "INSERT INTO users (email, password) VALUES ('$email', '$password')"
        echo "PASSWORD=$password" >> "$ZIBBY_ENV"
      `,
    }),
  ],
});
