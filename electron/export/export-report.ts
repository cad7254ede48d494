import { basename, extname } from 'node:path';
import type { Block } from '../../core/blocks/block';
import { InputError } from '../../core/notice/notice';
import { listText } from '../../core/notice/phrases';
import type { Project } from '../../core/project/project';
import { calculatorsOf } from '../../core/report/calculator/calculator';
import { type Report, reportOf } from '../../core/report/document';
import { REPORT_FORMATS, type ReportFormat } from '../../core/report/file-formats';
import { withItemNumbers } from '../../core/report/writers/sheet';
import type { ToPng } from './png';
import { writeWhole } from './write-whole';

export interface ExportOptions {
  /** What a CSV file or workbook holds in place of the whole report. */
  tables?: readonly Block[];
  /** `reportToPdf`, which only Electron's main process can supply. */
  toPdf?: (report: Report) => Promise<Uint8Array>;
  /** `pngByChromium`, likewise. */
  toPng?: ToPng;
}

function formatOf(path: string): ReportFormat {
  const typed = extname(path).slice(1).toLowerCase();
  const format = REPORT_FORMATS.find(({ extension }) => extension.toLowerCase() === typed);
  if (format) return format.extension;
  const known = listText(REPORT_FORMATS.map(({ extension }) => `.${extension}`));
  throw new InputError(
    `Fitbench cannot write ${basename(path)}. It writes reports as ${known}, and projects as .fitbench.`,
  );
}

async function content(
  project: Project,
  format: ReportFormat,
  { tables, toPdf, toPng }: ExportOptions,
): Promise<string | Uint8Array> {
  const blocks = (): readonly Block[] => tables ?? withItemNumbers(reportOf(project).blocks);
  if (format === 'csv') return (await import('./csv')).blocksToCsv(blocks(), project.report.decimalMark);
  if (format === 'xlsx')
    return (await import('./workbook')).blocksToWorkbook(
      blocks(),
      tables ? [] : calculatorsOf(project),
      project.report.digits,
    );
  if (format === 'docx') return (await import('./word')).reportToWord(reportOf(project), toPng);
  if (toPdf) return toPdf(reportOf(project));
  throw new InputError(
    'Writing a PDF needs the installed app: use "fitbench run" in place of "node cli.js run". ' +
      'This command line can write .docx, .xlsx, .csv and .R.',
  );
}

/** Writes a project's report in the format that the path's extension names. Returns the files written. */
export async function exportReport(
  project: Project,
  path: string,
  options: ExportOptions = {},
): Promise<string[]> {
  const format = formatOf(path);
  if (format === 'R') return (await import('./r-files')).writeRFiles(project, path);
  await writeWhole(path, await content(project, format, options));
  return [path];
}
