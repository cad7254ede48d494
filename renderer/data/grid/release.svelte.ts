import { session } from '../../state/session.svelte';
import type { Sheet } from '../sheet.svelte';
import type { Pages } from './pages';

/** Longer than the gap in a double click, or between two cells in quick typing. */
const PAUSE_MS = 500;

interface Screen {
  /** A cell is being edited, or the mouse is down. */
  isInUse(): boolean;
  /** The selection was last moved with the mouse. */
  wasClicked(): boolean;
  /** The places of the first and the last row that are drawn. */
  drawnRows(): { top: number; bottom: number };
  /** Puts the selection in another row. */
  moveTo(row: number): void;
}

/**
 * Sorts and filters the grid afresh once the user has left the row of an entry, with the selection staying on its record.
 * The new order is fetched first. The command, the cells and the selection then change in one step, so that every
 * place that is sent, before or after, means the record that was drawn there.
 */
export function releaseWhenLeft(sheet: Sheet, pages: Pages, screen: Screen): void {
  let attempts = $state(0);
  let lastRow = 0;
  /** Sorting now could put a row that was just typed in further along the user's way, to be typed over. */
  let isWalking = false;

  async function release(isCurrent: () => boolean): Promise<void> {
    const [reply, showPages] = await Promise.all([
      window.fitbench.query('placeOnceReleased', { place: sheet.head.row }),
      pages.onceReleased(screen.drawnRows()),
    ]);
    if (!isCurrent()) return;
    if (reply.status !== 'done' || screen.isInUse()) return void attempts++;
    // Not by `send`, which would take away the banner about a refused value.
    void window.fitbench.command('releaseRows', {});
    sheet.enteredRow = undefined;
    showPages();
    screen.moveTo(reply.value);
  }

  $effect(() => {
    const { anchor, head, enteredRow, outline } = sheet;
    void [attempts, session.state.revision];
    if (head.row !== lastRow)
      isWalking = !screen.wasClicked() && Math.abs(head.row - lastRow) === 1 && head.row < outline.shownCount;
    lastRow = head.row;
    if (!outline.isHeld || head.row === enteredRow || head.row !== anchor.row || session.commandsPending)
      return;
    if (isWalking && outline.sort) return;
    let isCurrent = true;
    const timer = setTimeout(() => (screen.isInUse() ? attempts++ : void release(() => isCurrent)), PAUSE_MS);
    return () => {
      isCurrent = false;
      clearTimeout(timer);
    };
  });
}
