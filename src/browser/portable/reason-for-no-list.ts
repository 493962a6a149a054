import type { Explorer } from "./explore-map";

/** Why a page may not be showing its list at all, so that what it lacks proves nothing. */
export function reasonForNoList(page: Explorer, hasList: boolean): string | undefined {
  const SIGN_IN = /^(please )?(log|sign) ?(in|on)\b/i;
  const UNLOADED =
    /^loading\W*$|\b(could ?n[o'’]t|failed to|unable to) (load|fetch)\b|\bcould( ?n[o'’]t)? be (loaded|fetched)/im;
  const BROKEN =
    /^(error )?(40[134]|50\d)\b\W*$|\b(went wrong|page not found|server error|error occurred|unavailable|forbidden|unauthori[sz]ed|access denied|(no|have) (permission|access)|session (has )?expired)\b/im;
  const asksToSignIn = page.blocks.some((block) => block.kinds.includes("heading") && SIGN_IN.test(page.textOf(block)));
  const hasPassword = page.blocks.some(({ kinds }) => kinds.includes("password"));
  if (hasList ? asksToSignIn && hasPassword : asksToSignIn || hasPassword) return "The page asks to sign in.";
  if (hasList) return;
  if (UNLOADED.test(page.text)) return "The page says that it has not loaded.";
  const alerts = page.blocks.filter(({ kinds }) => kinds.includes("error")).map(page.textOf);
  if (BROKEN.test(page.text) || alerts.some((text) => /\b(error|fail\w*|time(d )?out)\b/i.test(text)))
    return "The page tells of an error.";
}
