// The browser's own timers, taken before the page, a watcher or the test's clock can replace them.

const { setTimeout, requestAnimationFrame } = window;

export const now: () => number = performance.now.bind(performance);

/** With no time given, it lets the page run what it has put off until its next turn. */
export const pause = (ms = 0): Promise<void> => new Promise((resolve) => setTimeout(resolve, ms));

export const animationFrame = (): Promise<unknown> => new Promise((resolve) => requestAnimationFrame(resolve));
