import type { BrowserWindow } from 'electron';
import { openPage } from './pages';

const shown = new Map<string, BrowserWindow>();

/** Shows the manual or the licences, each of which is a page made at build time. */
export function showHelp(page: 'manual' | 'licences'): void {
  const open = shown.get(page);
  if (open) return open.show();
  const { window, loaded } = openPage(page, { width: 1080, height: 800, autoHideMenuBar: true });
  shown.set(
    page,
    window.on('closed', () => shown.delete(page)),
  );
  loaded.catch(console.error);
}
