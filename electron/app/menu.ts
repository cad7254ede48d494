import { app, Menu, type MenuItemConstructorOptions as Item, nativeTheme } from 'electron';
import { EXAMPLES } from '../../core/project/examples/catalogue';
import { REPORT_FORMATS } from '../../core/report/file-formats';
import { type ActionArgs, type ActionName, runAction } from '../actions/actions';
import { EMPTY_STATE } from '../engine/protocol';
import { showHelp } from './help';
import { newWindow } from './new-window';
import { preferenceChanges, preferences, remember } from './preferences';
import { frontWindow, windowChanges } from './project-window';
import { clearRecent, recentFiles } from './recent-files';

const TABS = ['Data', 'Model', 'Compare', 'Validate', 'Predict', 'Report'];
const THEMES = { system: 'Same as System', light: 'Light', dark: 'Dark' } as const;
const SEPARATOR: Item = { type: 'separator' };
const isMac = process.platform === 'darwin';

/** A single ampersand would mark a shortcut key. */
const literal = (text: string): string => text.replaceAll('&', '&&');

function acts<Name extends ActionName>(name: Name, args: ActionArgs<Name>): () => void {
  return () => {
    const window = frontWindow() ?? newWindow();
    void window.attempt(() => runAction(window, name, args));
  };
}

const tellsPage = (item: string) => (): void => frontWindow()?.tell({ type: 'menu', item });

function fileMenu(enabled: boolean): Item[] {
  const recent = recentFiles().map(({ name, folder, path }) => ({
    label: literal(`${name}  (${folder})`),
    click: acts('openRecent', { path }),
  }));
  const examples = EXAMPLES.map(({ id, title }) => ({ label: title, click: acts('openExample', { id }) }));
  const formats = REPORT_FORMATS.map(({ extension, name }) => ({
    label: `${name}…`,
    accelerator: extension === 'pdf' ? 'CmdOrCtrl+P' : undefined,
    click: acts('exportReport', { format: extension }),
  }));
  return [
    { label: '&New Project', accelerator: 'CmdOrCtrl+N', click: acts('newProject', {}) },
    { label: 'New Exper&iment…', click: tellsPage('New experiment') },
    { label: 'New &Window', accelerator: 'CmdOrCtrl+Shift+N', click: () => void newWindow() },
    { label: '&Open…', accelerator: 'CmdOrCtrl+O', click: acts('open', {}) },
    {
      label: 'Open &Recent',
      enabled: recent.length > 0,
      submenu: [...recent, SEPARATOR, { label: 'Clear This List', click: clearRecent }],
    },
    { label: 'Open E&xample', submenu: examples },
    SEPARATOR,
    { label: '&Save', accelerator: 'CmdOrCtrl+S', enabled, click: acts('save', {}) },
    { label: 'Save &As…', accelerator: 'CmdOrCtrl+Shift+S', enabled, click: acts('saveAs', {}) },
    { label: '&Export Report', enabled, submenu: formats },
    SEPARATOR,
    { role: 'close', label: '&Close Window' },
    ...(isMac ? [] : [{ role: 'quit', accelerator: 'Ctrl+Q' } as const]),
  ];
}

function editMenu(undo: string | null, redo: string | null): Item[] {
  return [
    {
      label: `&Undo ${undo ?? ''}`.trim(),
      accelerator: 'CmdOrCtrl+Z',
      enabled: !!undo,
      click: acts('undo', {}),
    },
    {
      label: `&Redo ${redo ?? ''}`.trim(),
      accelerator: 'CmdOrCtrl+Shift+Z',
      enabled: !!redo,
      click: acts('redo', {}),
    },
    SEPARATOR,
    { role: 'cut' },
    { role: 'copy' },
    { role: 'paste' },
    { role: 'selectAll' },
  ];
}

function viewMenu(enabled: boolean): Item[] {
  const themes = (Object.keys(THEMES) as (keyof typeof THEMES)[]).map((theme): Item => ({
    label: THEMES[theme],
    type: 'radio',
    checked: preferences().theme === theme,
    click: () => remember({ theme: (nativeTheme.themeSource = theme) }),
  }));
  return [
    ...TABS.map((label, i) => ({
      label,
      accelerator: `CmdOrCtrl+${i + 1}`,
      enabled,
      click: tellsPage(label),
    })),
    SEPARATOR,
    { label: '&Theme', submenu: themes },
    { role: 'zoomIn', accelerator: 'CmdOrCtrl+=' },
    { role: 'zoomOut' },
    { role: 'resetZoom' },
    { role: 'togglefullscreen' },
  ];
}

function template(): Item[] {
  const { project, undo, redo } = frontWindow()?.engine.state ?? EMPTY_STATE;
  const help: Item[] = [
    { label: '&Manual', accelerator: 'F1', click: () => showHelp('manual') },
    { label: '&Licences', click: () => showHelp('licences') },
    { role: 'about', label: '&About Fitbench' },
  ];
  return [
    ...(isMac ? [{ role: 'appMenu' } as const] : []),
    { label: '&File', submenu: fileMenu(project !== null) },
    { label: '&Edit', submenu: editMenu(undo, redo) },
    { label: '&View', submenu: viewMenu(project !== null) },
    ...(isMac ? [{ role: 'windowMenu' } as const] : []),
    { label: '&Help', role: 'help', submenu: help },
  ];
}

/** Shows the menu, and keeps it in step with the window in front. */
export function showMenu(): void {
  let shown = '';
  function refresh(): void {
    const items = template();
    // Replacing the menu closes it, so it is left alone when it would read the same.
    if (JSON.stringify(items) !== shown) Menu.setApplicationMenu(Menu.buildFromTemplate(items));
    shown = JSON.stringify(items);
  }
  app.setAboutPanelOptions({ applicationName: 'Fitbench', applicationVersion: app.getVersion() });
  windowChanges.on('change', () => setImmediate(refresh));
  preferenceChanges.on('change', () => setImmediate(refresh));
  refresh();
}
