const page = (title: string, body: string): string => `<!doctype html>
<html lang="en"><meta charset="utf-8"><title>${title}</title>
<style>
  body { font: 18px system-ui; max-width: 32rem; margin: 3rem auto; }
  label { display: block; margin: 0.75rem 0; }
  input, button { font: inherit; }
  li { padding: 0.5rem; border-bottom: 1px solid #ccc; }
</style>
<h1>${title}</h1>${body}`;

export const signIn = (wasRefused: boolean): string =>
  page(
    "Sign in",
    `${wasRefused ? '<p role="alert">Wrong email or password</p>' : ""}
    <form method="post" action="/sign-in">
      <label>Email <input id="email" name="email"></label>
      <label>Password <input id="password" name="password" type="password"></label>
      <button>Sign in</button>
    </form>`,
  );

export const notes = (email: string, titles: string[], isSaved: boolean): string =>
  page(
    "Notes",
    `<p>Signed in as ${Bun.escapeHTML(email)}</p>
    ${isSaved ? '<p role="status">Note saved</p>' : ""}
    <form method="post" action="/notes">
      <label>Title <input id="title" name="title" required></label>
      <button id="add">Add note</button>
    </form>
    <ul>${titles.map((title) => `<li>${Bun.escapeHTML(title)}</li>`).join("")}</ul>`,
  );

export const statistics = (users: number, notes: number): string =>
  page("Statistics", `<p>Users: <span id="users">${users}</span></p><p>Notes: <span id="notes">${notes}</span></p>`);
