// A small notes app on SQLite, for the example suite. It keeps passwords in the clear: it is no model for a real one.
import { Database } from "bun:sqlite";
import * as pages from "./pages";
import schema from "./schema.sql" with { type: "text" };

/** `preview` has a page that is not released yet. `forgetful` says "Note saved" and stores nothing. */
const { PORT = "4310", NOTES_DB = "notes.db", EDITION = "released" } = process.env;

const db = new Database(NOTES_DB);
db.run("PRAGMA busy_timeout = 10000");
db.run(schema);

const html = (text: string): Response => new Response(text, { headers: { "content-type": "text/html" } });
const redirect = (path: string): Response => Response.redirect(path, 303);
const column = (sql: string, ...values: string[]): string[] =>
  db
    .query(sql)
    .values(...values)
    .map(([first]) => String(first));

function userOf({ cookies }: Bun.BunRequest): string | undefined {
  return column("SELECT email FROM users WHERE session = ?", cookies.get("session") ?? "")[0];
}

const server = Bun.serve({
  hostname: "127.0.0.1",
  port: Number(PORT),
  routes: {
    "/"(request) {
      const [user, { search }] = [userOf(request), new URL(request.url)];
      if (!user) return html(pages.signIn(search === "?refused"));
      const titles = column("SELECT title FROM notes WHERE author = ? ORDER BY id", user);
      return html(pages.notes(user, titles, search === "?saved"));
    },
    "/sign-in": {
      async POST(request) {
        const [form, session] = [await request.formData(), crypto.randomUUID()];
        const values = [session, String(form.get("email")), String(form.get("password"))];
        const { changes } = db.run("UPDATE users SET session = ? WHERE email = ? AND password = ?", values);
        if (changes) request.cookies.set("session", session, { httpOnly: true });
        return redirect(changes ? "/" : "/?refused");
      },
    },
    "/notes": {
      async POST(request) {
        const [user, title] = [userOf(request), String((await request.formData()).get("title"))];
        if (!user) return redirect("/");
        if (EDITION !== "forgetful") db.run("INSERT INTO notes (author, title) VALUES (?, ?)", [user, title]);
        return redirect("/?saved");
      },
    },
    "/statistics"() {
      if (EDITION !== "preview") return new Response("Not found", { status: 404 });
      const count = (table: string): number => Number(column(`SELECT count(*) FROM ${table}`)[0]);
      return html(pages.statistics(count("users"), count("notes")));
    },
  },
});
console.log(server.url.origin);
