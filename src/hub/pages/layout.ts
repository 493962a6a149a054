// The hub's few pages of its own. They run no script, and Hono's `html` escapes what is put into them.
import { html, raw } from "hono/html";
import type { HubContext } from "../server/guard";
import type { PendingLogin } from "../store/pending-logins";
import type { Caller } from "../store/tokens";

type Html = ReturnType<typeof html>;

const STYLE = `
:root { color-scheme: light dark; font: 16px/1.5 system-ui, sans-serif; --accent: light-dark(#2456d6, #9db8ff); }
body { margin: 0; background: light-dark(#f5f6f8, #14161a); color: light-dark(#1b1e24, #e6e8ec); }
main { max-width: 28rem; margin: 12vh auto; padding: 2rem; border-radius: 12px; background: light-dark(#fff, #1e2127);
  border: 1px solid light-dark(#dcdfe5, #343944); overflow-wrap: anywhere; }
h1 { margin: 0 0 1rem; font-size: 1.4rem; }
a { color: var(--accent); font-weight: 600; }
label { display: block; font-weight: 600; }
input, button { font: inherit; padding: .5rem .9rem; border-radius: 6px; border: 1px solid #858b98; }
input { box-sizing: border-box; width: 100%; margin: .25rem 0 1rem; }
button { cursor: pointer; margin: 0 .5rem .5rem 0; background: none; color: inherit; }
.main { background: var(--accent); border-color: var(--accent); color: light-dark(#fff, #14161a); font-weight: 600; }
.quiet { color: light-dark(#5a616e, #a5abb8); font-size: .9rem; }
.code { font: 600 2rem ui-monospace, monospace; letter-spacing: .1em; margin: .5rem 0; }
[role=alert] { color: light-dark(#b3261e, #ffb4ab); font-weight: 600; }
`;
const POLICY = [
  "default-src 'none'",
  `style-src 'sha256-${Bun.SHA256.hash(STYLE, "base64")}'`,
  "form-action 'self'",
  "frame-ancestors 'none'",
].join("; ");

export async function page(c: HubContext, title: string, body: Html, status: 200 | 401 | 404 = 200): Promise<Response> {
  const whole = await html`<!doctype html>
    <html lang="en">
      <meta charset="utf-8">
      <meta name="viewport" content="width=device-width, initial-scale=1">
      <title>${title} · zibby hub</title>
      <style>${raw(STYLE)}</style>
      <main><p class="quiet">zibby hub</p><h1>${title}</h1>${body}</main>
    </html>`;
  return c.html(whole, status, { "content-security-policy": POLICY });
}

/** The form has no action, so that the part of the address after # outlasts signing in. */
export function signInForm(project?: string, problem?: string): Html {
  return html`${problem && html`<p role="alert">${problem}</p>`}
    <form method="post">
      <label for="token">Token</label>
      <input id="token" name="token" type="password" autocomplete="current-password" required autofocus>
      <button class="main">Sign in</button>
    </form>
    <p class="quiet">
      Paste your token${project && html` for the project “${project}”`}.
      An admin makes one with <code>zibby hub users add</code>.
    </p>`;
}

export function projectList(callers: Caller[]): Html {
  const items = callers.map(
    ({ project, user, role }) => html`<li><a href="/p/${project}/">${project}</a>, as ${user} (${role})</li>`,
  );
  return html`<ul>${items}</ul>
    <p><a href="/sign-in">Sign in to another project</a></p>
    <form method="post" action="/sign-out"><button>Sign out</button></form>`;
}

export function approvalForm({ code, machine }: PendingLogin, callers: Caller[]): Html {
  const choices = callers.map(
    ({ project, user, role }) =>
      html`<button class="main" name="project" value="${project}">Approve as ${user} (${role} of ${project})</button>`,
  );
  return html`<p>A terminal that calls itself “${machine}” asks to act as you. It shows this code:</p>
    <p class="code">${code}</p>
    <p>Approve only if you ran <code>zibby login</code> yourself just now, and see the same code there.</p>
    <form method="post">${choices}<button name="project" value="">Refuse</button></form>
    <p class="quiet"><a href="/sign-in?next=/approve/${code}">Sign in to another project</a></p>`;
}

export function paragraph(text: string): Html {
  return html`<p>${text}</p>`;
}
