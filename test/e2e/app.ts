import AxeBuilder from '@axe-core/playwright';
import { _electron, test as base, type ElectronApplication, expect, type Page } from '@playwright/test';
import { execFileSync } from 'node:child_process';
import { mkdirSync, mkdtempSync, rmSync, writeFileSync } from 'node:fs';
import { tmpdir } from 'node:os';
import { join } from 'node:path';
import { electronPath } from '../../build/setup/runtime.mjs';
import { root } from '../../build/shell.mjs';

export { expect };

/** Runs in the main process. Native dialogs take their answers from queues; a question left unanswered discards. */
function replaceDialogs({ dialog }) {
  const answers = (globalThis.answers = { open: [], save: [], button: [], questions: [] });
  dialog.showOpenDialog = async () => ({ filePaths: answers.open.splice(0, 1) });
  dialog.showSaveDialog = async () => ({ filePath: answers.save.shift() ?? '' });
  dialog.showMessageBox = async (_, { message, buttons, cancelId }) => {
    answers.questions.push(message);
    const response = buttons.indexOf(answers.button.shift() ?? 'Don’t Save');
    return { response: response < 0 ? cancelId : response };
  };
}

/** Waits until the page has drawn an answer to everything that it has asked. */
export async function settle(page: Page) {
  await page.waitForFunction(
    () => !document.querySelector('[data-waiting], [aria-busy=true], .tab-screen:empty'),
  );
  await page.evaluate(() => new Promise((done) => requestAnimationFrame(() => requestAnimationFrame(done))));
}

/** The real app, with a folder of its own for user data and files. */
export class App {
  electron: ElectronApplication;
  page: Page;
  /** Uncaught errors and console errors in any page. A test that leaves one fails. */
  readonly errors: string[] = [];
  readonly folder = mkdtempSync(join(tmpdir(), 'fitbench-'));

  /** The command line that starts the app. FITBENCH_EXECUTABLE names a packaged one to test instead. */
  command(...words: string[]) {
    const packaged = process.env.FITBENCH_EXECUTABLE;
    return [
      ...(packaged ? [packaged] : [electronPath, root]),
      `--user-data-dir=${this.path('user-data')}`,
      ...words,
    ];
  }

  /** Also starts it again, with the same user data, after `quit` or `kill`. */
  async launch(...words: string[]) {
    const [executablePath, ...args] = this.command(...words);
    this.electron = await _electron.launch({ executablePath, args, colorScheme: null });
    this.electron.process().stderr.on('data', (text) => /^\s+at /m.test(text) && console.error(`${text}`));
    this.electron.context().on('weberror', (error) => this.errors.push(error.error().stack));
    this.electron.context().on('console', (message) => {
      if (message.type() === 'error') this.errors.push(message.text());
    });
    await this.electron.evaluate(replaceDialogs);
    this.page = await this.electron.firstWindow();
    this.page.setDefaultTimeout(20_000);
    await this.page.waitForLoadState();
  }

  path(name: string) {
    return join(this.folder, name);
  }

  write(name: string, content: string | Uint8Array) {
    writeFileSync(this.path(name), content);
    return this.path(name);
  }

  private answer(kind: string, value: string) {
    return this.electron.evaluate((_, [kind, value]) => globalThis.answers[kind].push(value), [kind, value]);
  }

  /** The next Open dialog chooses this path. */
  async willOpen(path: string) {
    await this.answer('open', path);
  }

  /** The next Save dialog chooses this name in the test's folder. Returns the path. */
  async willSave(name: string) {
    await this.answer('save', this.path(name));
    return this.path(name);
  }

  /** The next native question is answered with this button. */
  async willPress(button: string) {
    await this.answer('button', button);
  }

  questions(): Promise<string[]> {
    return this.electron.evaluate(() => globalThis.answers.questions);
  }

  /** A short cut for set-up: calls the bridge as the page would, and fails unless the call is carried out. */
  async call(kind: 'command' | 'query' | 'action', name: string, args: unknown = {}, page = this.page) {
    const ask = () =>
      page.evaluate(([kind, name, args]) => window.fitbench[kind](name, args), [kind, name, args]);
    let reply = await ask();
    // As the page does, a query is asked again if a change overtook it.
    if (kind === 'query' && reply.status === 'cancelled') reply = await ask();
    expect(reply, JSON.stringify(reply.problem)).toMatchObject({ status: 'done' });
    return reply.value;
  }

  async open(path: string) {
    await this.willOpen(path);
    await this.call('action', 'open');
  }

  async addModels(...formulas: string[]) {
    for (const formula of formulas) await this.call('command', 'setFormula', { id: null, formula });
  }

  /** Opens this text as a data file, with these models. */
  async start(name: string, text: string, ...formulas: string[]) {
    await this.open(this.write(name, text));
    await this.addModels(...formulas);
  }

  clipboardText() {
    return this.electron.evaluate(({ clipboard }) => clipboard.readText());
  }

  async copy(text: string) {
    await this.electron.evaluate(({ clipboard }, text) => clipboard.writeText(text), text);
  }

  /** Clicks a native menu item, such as `menu('File', 'Save')`. */
  async menu(...labels: string[]) {
    await this.electron.evaluate(({ BrowserWindow, Menu }, labels) => {
      let item = { submenu: Menu.getApplicationMenu() };
      for (const label of labels)
        item = item.submenu.items.find((other) => other.label.replace('&', '') === label);
      item.click(undefined, BrowserWindow.getFocusedWindow() ?? BrowserWindow.getAllWindows()[0]);
    }, labels);
  }

  async resize(width: number, height: number) {
    const window = await this.electron.browserWindow(this.page);
    await window.evaluate((window, size) => window.setContentSize(...size), [width, height]);
    await this.page.waitForFunction((width) => window.innerWidth === width, width);
  }

  /** Writes `screenshots/<name>.png` in the project's folder, which git ignores. */
  async screenshot(name: string) {
    mkdirSync(join(root, 'screenshots'), { recursive: true });
    await this.page.screenshot({ path: join(root, 'screenshots', `${name}.png`), animations: 'disabled' });
  }

  async axeViolations(page = this.page, options = {}) {
    await settle(page);
    const { violations } = await new AxeBuilder({ page })
      .setLegacyMode(true)
      .options({ resultTypes: ['violations'], ...options })
      .analyze();
    return violations.flatMap(({ id, nodes }) => nodes.map(({ html }) => `${id}: ${html}`));
  }

  async expectAccessible(page = this.page) {
    expect(await this.axeViolations(page)).toEqual([]);
  }

  /** Ends the app at once, as a crash or a power cut would. */
  async kill() {
    const child = this.electron.process();
    if (child.exitCode !== null || child.signalCode !== null) return;
    const exited = new Promise((resolve) => child.once('exit', resolve));
    // Playwright starts the app as the leader of a process group.
    process.kill(process.platform === 'win32' ? child.pid : -child.pid, 'SIGKILL');
    await exited;
  }

  async quit() {
    const closed = this.electron.waitForEvent('close');
    await this.electron.evaluate(({ app }) => void setImmediate(() => app.quit()));
    await closed;
  }
}

export const pdfText = (path: string) =>
  execFileSync('pdftotext', ['-layout', path, '-'], { encoding: 'utf8' });

export const test = base.extend<{ app: App }>({
  // eslint-disable-next-line no-empty-pattern -- Playwright reads a fixture's needs from this pattern.
  app: async ({}, use) => {
    const app = new App();
    await app.launch();
    await use(app);
    await app.kill();
    rmSync(app.folder, { recursive: true, force: true, maxRetries: 5 });
    expect(app.errors).toEqual([]);
  },
  page: ({ app }, use) => use(app.page),
});
