import type { Report } from '../../core/report/document';
import { MARGIN } from '../../core/report/paper';
import { openPage } from '../app/pages';

/** JSON has no NaN or infinity, and charts and intervals need both. The print page restores them. */
const keepNumbers = (_: string, value: unknown): unknown =>
  typeof value === 'number' && !Number.isFinite(value) ? { nonFinite: String(value) } : value;

/** Sets the report in a hidden page, with the window's own components, and prints it. */
export async function reportToPdf(report: Report): Promise<Uint8Array> {
  const { window, loaded } = openPage('print', {
    show: false,
    webPreferences: { backgroundThrottling: false },
  });
  try {
    await loaded;
    // Passed as one string literal, so that nothing in the report can be read as code.
    await window.webContents.executeJavaScript(
      `setReport(${JSON.stringify(JSON.stringify(report, keepNumbers))})`,
    );
    const inches = MARGIN / 72;
    return await window.webContents.printToPDF({
      pageSize: report.paper,
      margins: { top: inches, right: inches, bottom: inches, left: inches },
      printBackground: true,
      generateTaggedPDF: true,
      generateDocumentOutline: true,
    });
  } finally {
    window.destroy();
  }
}
