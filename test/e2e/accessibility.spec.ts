import type { Page } from '@playwright/test';
import { type App, expect, settle, test } from './app';
import { button, expectFormula, formula, showTab } from './controls';

const long = (name: string) => `${name}_as_measured_at_the_second_inspection_of_the_line`;
const [y, plant, ...xs] = ['Output', 'Plant', ...Array.from({ length: 98 }, (_, j) => `Gauge${j}`)].map(long);

async function openWideData(app: App) {
  const rows = Array.from({ length: 60 }, (_, i) => {
    const values = xs.map((_, j) => 10 + (((i + 3) * (i + j + 7) * (j + 11)) % 101));
    const level = `The works on the ${['northern', 'southern', 'eastern'][i % 3]} bank of the river`;
    return [values[0] + 2 * values[1] + ((i * i) % 37), level, ...values];
  });
  await app.open(app.write(`${long('Survey')}.csv`, [[y, plant, ...xs], ...rows].join('\n')));
  for (const terms of [xs[0], `${xs[0]} * ${plant} + ${xs[1]}`]) await app.addModels(`${y} ~ ${terms}`);
  await app.call('command', 'tryOtherForms', { id: 2 });
}

/** Runs in the page: what scrolls sideways, sticks out of its card or window, or covers another control. */
function layoutFaults() {
  const name = (element) => `${element.tagName} ${(element.ariaLabel ?? element.textContent).slice(0, 40)}`;
  const all = (selector) =>
    [...document.querySelectorAll(selector)].filter((element) => element.checkVisibility());
  const scroller = ({ parentElement: parent }) =>
    !parent || getComputedStyle(parent).overflowX !== 'visible' ? parent : scroller(parent);
  const faults = all('html, header, footer, main, .columns, .tab-screen, .page, section')
    .filter((element) => element.scrollWidth > element.clientWidth + 1)
    .map((element) => `too wide: ${name(element)}`);
  const controls = all('button, select, input, textarea')
    .filter((element) => !element.closest('.ag-root-wrapper, li, td, th'))
    .map((element) => ({ element, box: element.getBoundingClientRect(), within: scroller(element) }));
  for (const [k, a] of controls.entries())
    for (const b of controls.slice(0, k)) {
      const across = Math.min(a.box.right, b.box.right) - Math.max(a.box.left, b.box.left);
      const down = Math.min(a.box.bottom, b.box.bottom) - Math.max(a.box.top, b.box.top);
      if (across > 2 && down > 2 && a.within === b.within)
        faults.push(`overlap: ${name(a.element)} and ${name(b.element)}`);
    }
  return faults;
}

/** Shows every tab, each of its panes, and each view that a pane switches between. */
async function visitAll(page: Page, check: (place: string) => Promise<void>) {
  const screen = page.locator('.tab-screen');
  const levels = [
    page.getByRole('tablist', { name: 'Steps' }).getByRole('tab'),
    screen.getByRole('tab'),
    screen.getByRole('radiogroup').first().getByRole('radio'),
  ];
  async function visit(depth: number, place: string) {
    if (depth === levels.length) return check(place.trim());
    // These switch a setting, and not the view.
    const names = /ANOVA|Validate \S/.test(place) ? [] : await levels[depth].allInnerTexts();
    if (!names.length) return visit(depth + 1, place);
    for (const [k, name] of names.entries()) {
      await levels[depth].nth(k).dispatchEvent('click');
      await settle(page);
      await visit(depth + 1, `${place} ${name}`);
    }
  }
  await visit(0, '');
}

async function zoom(app: App, factor: number) {
  const window = await app.electron.browserWindow(app.page);
  await window.evaluate((window, factor) => window.webContents.setZoomFactor(factor), factor);
}

/** A dark page differs only in its colours, so only their contrast is checked again. */
const SCREENS = [
  { size: [1024, 700], factor: 1, colorScheme: 'light', axe: {} },
  { size: [1024, 700], factor: 2, colorScheme: 'dark', axe: { runOnly: ['color-contrast'] } },
  { size: [3840, 2160], factor: 1, colorScheme: 'light', axe: undefined },
] as const;

for (const { size, factor, colorScheme, axe } of SCREENS) {
  const label = `${size.join('x')} at ${100 * factor}%`;
  test(`every screen is whole and accessible: ${label}, ${colorScheme}`, async ({ app, page }) => {
    await app.resize(size[0], size[1]);
    await zoom(app, factor);
    await page.emulateMedia({ colorScheme, reducedMotion: 'reduce' });
    const visited: string[] = [];
    const check = async (place: string) => {
      visited.push(place);
      if (process.env.FITBENCH_SCREENSHOTS) await app.screenshot(`${label} ${place}`);
      expect.soft(await page.evaluate(layoutFaults), place).toEqual([]);
      if (axe) expect.soft(await app.axeViolations(page, axe), place).toEqual([]);
    };
    await expect(button(page, 'Open a file…')).toBeVisible();
    await check('Welcome');
    await openWideData(app);
    await visitAll(page, check);
    expect(visited).toEqual(expect.arrayContaining(['Model Effects Contour', 'Compare Forms', 'Report']));
  });
}

/** Presses Tab until the target has the focus, which must show at every stop on the way. */
async function tabTo(page: Page, target) {
  await target.waitFor();
  for (let stops = 0; !(await target.evaluate((element) => element === document.activeElement)); stops++) {
    expect(stops).toBeLessThan(80);
    await page.keyboard.press('Tab');
    const unmarked = await page.evaluate(() => {
      const focus = document.activeElement;
      const isMarked = [focus, focus.parentElement, focus.querySelector('.cursor')].some(
        (element) => element && getComputedStyle(element).outlineStyle !== 'none',
      );
      return isMarked || focus === document.body ? '' : focus.outerHTML.slice(0, 200);
    });
    expect(unmarked).toBe('');
  }
}

test('a model is built and read by keyboard alone, with the focus in sight', async ({ page }) => {
  const press = async (...keys: string[]) => {
    for (const key of keys) await page.keyboard.press(key);
  };
  await tabTo(page, page.getByRole('button', { name: 'DIESEL' }));
  await press('Enter');
  await tabTo(page, button(page, 'New'));
  await press('Enter');
  await expectFormula(page, 'PERFORM ~ 1');
  await tabTo(page, page.getByRole('listbox', { name: 'Variables' }));
  await press('ArrowDown', 'Space', 'ArrowDown', 'Space');
  await tabTo(page, button(page, 'Cross'));
  await press('Enter');
  await expectFormula(page, 'PERFORM ~ FUEL * BRAND');
  await tabTo(page, button(page, 'As is'));
  await press('Enter');
  await expect(page.getByRole('menuitemradio', { name: 'As is' })).toBeFocused();
  await press('ArrowDown', 'Enter');
  await expectFormula(page, 'log(PERFORM) ~ FUEL * BRAND');
  const panes = page.getByRole('tablist', { name: 'Model panes' }).getByRole('tab');
  await tabTo(page, panes.first());
  for (const pane of await panes.all()) {
    await expect(pane).toHaveAttribute('aria-selected', 'true');
    await settle(page);
    await tabTo(page, button(page, 'New'));
    await pane.focus();
    await press('ArrowRight');
  }
  await tabTo(page, button(page, 'Search…'));
  await press('Enter');
  await expect(page.getByRole('tab', { name: 'Search' })).toHaveAttribute('aria-selected', 'true');
  await tabTo(page, page.getByRole('tab', { name: 'Compare' }));
  await press('ArrowLeft', 'Enter');
  await expect(formula(page)).toBeVisible();
});

test('builder, summary, coefficients and both interaction plots show at once', async ({ app, page }) => {
  await app.resize(1440, 900);
  await page.getByRole('button', { name: 'DIESEL' }).click();
  for (const name of ['FUEL and BRAND', 'BRAND and FUEL'])
    await expect(page.getByRole('img', { name })).toBeInViewport({ ratio: 1 });
  await showTab(page, 'Compare');
  await showTab(page, 'F tests');
  await expect(page.getByText('F = 64.05 on 2 and 6 df')).toBeVisible();
});
