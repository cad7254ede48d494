import type { Page } from '@playwright/test';
import { type App, expect, settle } from './app';

export const button = (page: Page, name: string) => page.getByRole('button', { name, exact: true });
export const card = (page: Page, name: string) => page.getByRole('region', { name, exact: true });
export const rowsOf = (page: Page, name: string) =>
  page.getByRole('table', { name, exact: true }).locator('tbody tr');
export const formula = (page: Page) => page.getByRole('textbox', { name: 'Formula' });
export const variable = (page: Page, name: string) =>
  page.getByRole('listbox', { name: 'Variables' }).getByRole('option', { name, exact: true });
export const term = (page: Page, label: string) =>
  page.getByRole('group', { name: 'Terms' }).getByTitle(label, { exact: true });
export const standings = (page: Page) =>
  page.getByRole('region', { name: 'Leaderboard' }).getByRole('listitem');
export const showTab = (page: Page, name: string) => page.getByRole('tab', { name, exact: true }).click();

/** Opens a menu, once its items can no longer change, and follows a path of items through it. */
export async function choose(opener, ...path: string[]) {
  const page = opener.page();
  await settle(page);
  await opener.click();
  for (const name of path) {
    const item = (role) => page.getByRole(role, { name, exact: true });
    await item('menuitem').or(item('menuitemradio')).last().click();
  }
  await expect(page.getByRole('menu')).toHaveCount(0);
}

export const pickOption = (page: Page, name: string, label: string) =>
  page.getByRole('combobox', { name, exact: true }).selectOption({ label });

/** Exports through the window's menu, and returns the file's path. */
export async function exported(app: App, item: string, name: string) {
  const path = await app.willSave(name);
  await button(app.page, 'Export report').click();
  await app.page.getByRole('menuitem', { name: item }).click();
  await expect(app.page.getByRole('status').filter({ hasText: `Saved ${name}` })).toBeVisible({
    timeout: 30_000,
  });
  return path;
}

export async function select(page: Page, ...names: string[]) {
  await page.getByRole('listbox', { name: 'Variables' }).press('Escape');
  for (const name of names) await variable(page, name).click();
}

export async function typeFormula(page: Page, text: string) {
  await formula(page).fill(text);
  await formula(page).press('Enter');
}

export const expectFormula = (page: Page, text: string) => expect(formula(page)).toHaveValue(text);

/** Each pattern is matched against the text of one row below the header. */
export const expectRows = (page: Page, title: string, patterns: RegExp[]) =>
  expect(rowsOf(page, title)).toHaveText(patterns, {
    useInnerText: true,
  });

export async function drop({ page }: App, path: string) {
  const session = await page.context().newCDPSession(page);
  const data = { items: [], files: [path], dragOperationsMask: 1 };
  for (const type of ['dragEnter', 'dragOver', 'drop'])
    await session.send('Input.dispatchDragEvent', { type, x: 500, y: 400, data });
}
