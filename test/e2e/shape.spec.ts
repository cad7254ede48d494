import { expect, test } from './app';
import { button, showTab } from './controls';

const TEXT = [
  'plot,Spring,,Autumn,',
  ',rain,yield,rain,yield',
  'a,2,11,4,9',
  'b,3,14,1,7',
  'c,9,29,6,20',
  'Total,14,54,11,36',
  'd,6,24,5,18',
  'e,1,200,13,2,8',
  'f,10,29,8,25',
].join('\n');

test('the shape of a file is explained, and each choice can be reversed', async ({ app, page }) => {
  await app.start('plots.csv', TEXT, '`Spring yield` ~ `Spring rain`');
  await expect(page.getByText('The cells of row 5 were read as missing')).toBeVisible();
  await showTab(page, 'Data');
  await expect(page.getByText('joined from 2 rows')).toBeVisible();
  await app.screenshot('shape-data');
  await button(page, 'Keep every row').click();
  await expect(page.getByText('The cells of row 6 were read as missing')).toBeVisible();
  await button(page, 'Read them as they stand').click();
  await expect(page.getByText('Row 6 (e) does not have the header’s 5 fields')).toBeVisible();
});
