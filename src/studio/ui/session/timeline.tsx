import type { VNode } from "preact";
import type { LineDetail } from "../../views";
import { seconds } from "../format";
import { toneOf } from "../parts/status";
import { type Moment, positionOf, type Segment } from "./clock";
import { share } from "./screen";

const NOTCHES = 400;
/** A narrower stretch has no room for its number. */
const NUMBERED = 0.025;

type Props = { lines: LineDetail[]; segments: Segment[]; moment: Moment; onScrub(position: number): void };

/** The lines as stretches of the video. An unseen slider lies over them, for the pointer and the keyboard. */
export function Timeline({ lines, segments, moment, onScrub }: Props): VNode {
  const position = positionOf(moment, segments);
  return (
    <div class="timeline">
      <div class="segments" aria-hidden="true">
        {segments.map(({ index, from, to }) => (
          <span
            key={index}
            class={`${toneOf(lines[index]?.status ?? "pending")} ${index === moment.index ? "chosen" : ""}`}
            style={{ left: share(from), width: share(to - from) }}
          >
            {to - from > NUMBERED && index + 1}
          </span>
        ))}
        <i style={{ left: share(position) }} />
      </div>
      <input
        type="range"
        aria-label="Timeline"
        aria-valuetext={`Line ${moment.index + 1}, ${seconds(moment.time)}`}
        max={NOTCHES}
        value={Math.round(position * NOTCHES)}
        onInput={({ currentTarget }) => onScrub(currentTarget.valueAsNumber / NOTCHES)}
      />
    </div>
  );
}
