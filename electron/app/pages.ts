import { app, BrowserWindow, type BrowserWindowConstructorOptions, protocol, session } from 'electron';
import { readFile } from 'node:fs/promises';
import { extname, join } from 'node:path';

const ORIGIN = 'app://fitbench';
// The grid, the charts and the equations all set inline styles.
const POLICY =
  "default-src 'none'; script-src 'self'; style-src 'self' 'unsafe-inline'; img-src 'self' data: blob:; " +
  "font-src 'self' data:; base-uri 'none'; form-action 'none'; frame-ancestors 'none'";
const MEDIA_TYPES: Record<string, string> = {
  '.html': 'text/html; charset=utf-8',
  '.js': 'text/javascript',
  '.css': 'text/css',
  '.svg': 'image/svg+xml',
  '.png': 'image/png',
};
const PERMISSIONS = ['clipboard-sanitized-write'];

export const isOwnPage = (url: string): boolean => url.startsWith(`${ORIGIN}/`);

async function serve(request: Request): Promise<Response> {
  // The URL parser has resolved every `..`, and escapes are left as they are, so the path stays in the folder.
  const path = join(import.meta.dirname, 'renderer', new URL(request.url).pathname);
  const headers = {
    'Content-Type': MEDIA_TYPES[extname(path)] ?? 'application/octet-stream',
    'Content-Security-Policy': POLICY,
  };
  return readFile(path).then(
    (bytes) => new Response(bytes, { headers }),
    () => new Response(null, { status: 404 }),
  );
}

/** Serves the built pages, and shuts them off from everything else. Call it before the app is ready. */
export async function preparePages(): Promise<void> {
  protocol.registerSchemesAsPrivileged([
    { scheme: 'app', privileges: { standard: true, secure: true, codeCache: true } },
  ]);
  // No name resolves, so Chromium's own services cannot reach the network either.
  app.commandLine.appendSwitch('host-resolver-rules', 'MAP * ~NOTFOUND');
  app.commandLine.appendSwitch('no-proxy-server');
  app.on('session-created', (created) => created.setSpellCheckerLanguages([]));
  app.on('web-contents-created', (_, contents) => {
    contents.setWindowOpenHandler(() => ({ action: 'deny' }));
    contents.on('will-frame-navigate', (event) => event.preventDefault());
  });
  await app.whenReady();
  const { defaultSession } = session;
  protocol.handle('app', serve);
  defaultSession.setSpellCheckerEnabled(false);
  defaultSession.setPermissionCheckHandler((_, permission) => PERMISSIONS.includes(permission));
  defaultSession.setPermissionRequestHandler((_, permission, grant) =>
    grant(PERMISSIONS.includes(permission)),
  );
  defaultSession.webRequest.onBeforeRequest(({ url }, decide) => decide({ cancel: !isOwnPage(url) }));
}

/** A sandboxed window, in which `loaded` settles once `renderer/<page>.html` has loaded. */
export function openPage(
  page: string,
  options: BrowserWindowConstructorOptions,
): { window: BrowserWindow; loaded: Promise<void> } {
  const window = new BrowserWindow({
    icon: join(import.meta.dirname, 'icon.png'),
    ...options,
    webPreferences: {
      // With no display, only a window that is drawn off screen can be made.
      offscreen: options.show === false,
      ...options.webPreferences,
      sandbox: true,
      contextIsolation: true,
      spellcheck: false,
    },
  });
  return { window, loaded: window.loadURL(`${ORIGIN}/${page}.html`) };
}
