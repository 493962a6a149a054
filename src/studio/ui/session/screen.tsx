import type { ComponentChildren, VNode } from "preact";
import { client } from "../../client";
import type { SessionView, StepDetail } from "../../views";
import { Empty } from "../parts/notices";
import type { Moment } from "./clock";

export const share = (fraction: number): string => `${fraction * 100}%`;

/** A picture of the page, with a step's element outlined. */
export function Screen({ step, children }: { step?: StepDetail; children: ComponentChildren }): VNode {
  const box = step?.box;
  return (
    <div class="screen">
      {children}
      {box && (
        <div
          class={`outline ${step.status === "passed" ? "" : "unmet"}`}
          role="img"
          aria-label={`The element of: ${step.description}`}
          style={{ left: share(box.x), top: share(box.y), width: share(box.width), height: share(box.height) }}
        />
      )}
    </div>
  );
}

/** In place of a video: the line's own screenshot, or that of the failure. */
export function Still({
  session,
  moment,
  isBroken,
}: {
  session: SessionView;
  moment: Moment;
  isBroken?: boolean;
}): VNode {
  const { id, lines, files, status } = session;
  const own = lines[moment.index]?.pictures.at(-1);
  const path = own ?? files.screenshot;
  const why = isBroken ? (
    "The video is damaged, or this browser cannot play WebM."
  ) : status === "running" || status === "unfinished" ? (
    "A video is encoded only when the test has ended."
  ) : (
    <>
      To keep a video of every test that uses the browser, run with <code>--video on</code>.
    </>
  );
  if (!path) return <Empty title={status === "running" ? "The test is running" : "There is no video"}>{why}</Empty>;
  const caption = own ? `The page at line ${moment.index + 1}.` : "The page when the test stopped.";
  return (
    <>
      <Screen>
        <img src={client.fileUrl(id, path)} alt={caption} />
      </Screen>
      <p class="muted small">
        {caption} {why}
      </p>
    </>
  );
}
