let queue: Promise<void> = Promise.resolve();

/** Runs slow drawing one piece at a time, so that the window answers clicks in between. */
export function drawLater(draw: () => Promise<void>): void {
  queue = queue
    .then(draw)
    .catch(reportError)
    .then(() => new Promise((resolve) => setTimeout(resolve)));
}

/** Settles when every chart and equation asked for so far is on the page. */
export const allDrawn = (): Promise<void> => queue;
