import { clipboard, nativeImage } from 'electron';
import { basename } from 'node:path';
import { z } from 'zod';
import type { Block } from '../../core/blocks/block';
import { listText } from '../../core/notice/phrases';
import type { Report } from '../../core/report/document';
import { REPORT_FORMATS, TABLE_FORMATS } from '../../core/report/file-formats';
import { tableToHtml } from '../../core/report/writers/html';
import { tableToLatex } from '../../core/report/writers/latex';
import type { Picture } from '../../renderer/charts/draw';
import { chooseFileToSave, settleTyping } from '../app/dialogs';
import type { ProjectWindow } from '../app/project-window';
import { pngByChromium, reportToPdf } from '../export/print-page';
import { writeWhole } from '../export/write-whole';
import { action } from './action';

/** A block that the page got from the engine. The writers treat all of its text as untrusted. */
const blockSchema = <Type extends 'table' | 'chart'>(
  type: Type,
): z.ZodCustom<Extract<Block, { type: Type }>, Extract<Block, { type: Type }>> =>
  z.custom((value) => z.object({ type: z.literal(type), title: z.string() }).safeParse(value).success);

const table = blockSchema('table');
const chart = blockSchema('chart');

function choosePath(window: ProjectWindow, title: string, name: string, extension: string): Promise<string> {
  const filters = [{ name: `${extension.toUpperCase()} files`, extensions: [extension] }];
  return chooseFileToSave(window, { title, name: `${name.slice(0, 80)}.${extension}`, filters });
}

const saySaved = (window: ProjectWindow, paths: string[]): void =>
  window.say(`Saved ${listText(paths.map((path) => basename(path)))}.`);

const wordFile = async (report: Report): Promise<Uint8Array> =>
  (await import('../export/word')).reportToWord(report, pngByChromium);

const pngFile = async (picture: Picture): Promise<Buffer> =>
  Buffer.from(await (await import('../export/png')).printablePng(picture, pngByChromium));

export const reportActions = {
  exportReport: action(
    z.object({ format: z.enum(REPORT_FORMATS.map(({ extension }) => extension)) }),
    async (window, { format }) => {
      await settleTyping(window);
      const title = await window.engine.job('reportName', {});
      const path = await choosePath(window, 'Export Report', `${title} report`, format);
      if (format !== 'pdf' && format !== 'docx')
        return saySaved(window, await window.engine.job('exportReport', { path }));
      const report = await window.engine.job('report', {});
      await writeWhole(path, await (format === 'pdf' ? reportToPdf(report) : wordFile(report)));
      saySaved(window, [path]);
    },
  ),
  saveTable: action(
    z.object({ table, format: z.enum(TABLE_FORMATS.map(({ extension }) => extension)).default('csv') }),
    async (window, { table, format }) => {
      const path = await choosePath(window, 'Save Table', table.title, format);
      if (format === 'csv' || format === 'xlsx')
        return saySaved(window, await window.engine.job('exportReport', { path, tables: [table] }));
      const report = await window.engine.job('report', { only: [table] });
      await writeWhole(path, format === 'docx' ? await wordFile(report) : tableToLatex(table, report.digits));
      saySaved(window, [path]);
    },
  ),
  saveChart: action(z.object({ chart, format: z.enum(['svg', 'png']) }), async (window, args) => {
    const path = await choosePath(window, 'Save Chart', args.chart.title, args.format);
    const picture = await window.engine.job('chartPicture', { chart: args.chart });
    await writeWhole(path, args.format === 'svg' ? Buffer.from(picture.svg) : await pngFile(picture));
    saySaved(window, [path]);
  }),
  copyTable: action(
    z.object({ table, digits: z.int().min(1).max(15), as: z.enum(['spreadsheet', 'document', 'latex']) }),
    async (window, { table, digits, as }) => {
      if (as === 'latex') return clipboard.writeText(tableToLatex(table, digits));
      const text = await window.engine.job('tableForSpreadsheet', { table });
      clipboard.write(as === 'document' ? { text, html: tableToHtml(table, digits) } : { text });
    },
  ),
  copyChart: action(z.object({ chart }), async (window, { chart }) => {
    const picture = await window.engine.job('chartPicture', { chart });
    const png = await pngFile(picture);
    const image = nativeImage.createFromBuffer(png);
    if (!chart.look?.width && !chart.look?.height) return clipboard.writeImage(image);
    // A bitmap on the clipboard has no resolution, so the size goes with a copy for documents.
    const size = `width="${Math.round(picture.width)}" height="${Math.round(picture.height)}"`;
    clipboard.write({ image, html: `<img ${size} src="data:image/png;base64,${png.toString('base64')}">` });
  }),
  copyText: action(z.object({ text: z.string() }), (_, { text }) => clipboard.writeText(text)),
};
