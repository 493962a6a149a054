import { component, p, step, url } from "@zibby/testing";

// $PASSWORD comes from create_user.
export default component("sign_in", {
  params: { email: "string" },
  steps: [
    step({
      name: "Sign in",
      run: `
        agent-browser open ${url("/")}
        agent-browser fill "#email" ${p.email}
        agent-browser fill "#password" "$PASSWORD"
        agent-browser press Enter
        agent-browser wait --text "Signed in as ${p.email}"
      `,
    }),
  ],
});
