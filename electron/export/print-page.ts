import type { WebContents } from 'electron';
import type { Report } from '../../core/report/document';
import { MARGIN } from '../../core/report/paper';
import { openPage } from '../app/pages';
import type { ToPng } from './png';

/** JSON has no NaN or infinity, and charts and intervals need both. The print page restores them. */
const keepNumbers = (_: string, value: unknown): unknown =>
  typeof value === 'number' && !Number.isFinite(value) ? { nonFinite: String(value) } : value;

/** Calls one of the hidden page's functions, and then `finish` before the page closes. */
async function onPrintPage<Result>(
  call: 'setReport' | 'drawPicture',
  argument: unknown,
  finish: (page: WebContents, returned: unknown) => Result | Promise<Result>,
): Promise<Result> {
  const { window, loaded } = openPage('print', {
    show: false,
    webPreferences: { backgroundThrottling: false },
  });
  try {
    await loaded;
    // Passed as one string literal, so that nothing in it can be read as code.
    const literal = JSON.stringify(JSON.stringify(argument, keepNumbers));
    return await finish(
      window.webContents,
      await window.webContents.executeJavaScript(`${call}(${literal})`),
    );
  } finally {
    window.destroy();
  }
}

/** Sets the report with the window's own components, and prints it. */
export function reportToPdf(report: Report): Promise<Uint8Array> {
  const inches = MARGIN / 72;
  return onPrintPage('setReport', report, (page) =>
    page.printToPDF({
      pageSize: report.paper,
      margins: { top: inches, right: inches, bottom: inches, left: inches },
      printBackground: true,
      generateTaggedPDF: true,
      generateDocumentOutline: true,
    }),
  );
}

/** Chromium finds a font for each script in a label, and shapes and orders them. */
export const pngByChromium: ToPng = (picture, zoom) =>
  onPrintPage('drawPicture', { ...picture, zoom }, (_, dataUrl) =>
    Buffer.from(String(dataUrl).split(',')[1], 'base64'),
  );
