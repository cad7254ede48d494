import type { ChartBlock, TableBlock } from '../../../core/blocks/block';
import { markOf } from '../../../core/import/spelling/typed';
import { typedSpelling } from '../../../core/project/data/typed-spelling';
import { type Report, reportOf } from '../../../core/report/document';
import { tableSheet } from '../../../core/report/writers/sheet';
import type { Picture } from '../../../renderer/charts/draw';
import { exportReport } from '../../export/export-report';
import type { Workspace } from '../workspace';

const PICTURE_WIDTH = 680;

export const reportJobs = {
  report: ({ project }: Workspace, { only }: { only?: TableBlock[] }): Report => reportOf(project, only),
  reportName: ({ project }: Workspace): string => project.report.title.trim() || project.name,
  exportReport: ({ project }: Workspace, args: { path: string; tables?: TableBlock[] }): Promise<string[]> =>
    exportReport(project, args.path, { tables: args.tables }),
  async tableForSpreadsheet({ project }: Workspace, { table }: { table: TableBlock }): Promise<string> {
    const { delimited } = await import('../../export/csv');
    return delimited(tableSheet(table), markOf(typedSpelling(project)), '\t');
  },
  async chartPicture(_: Workspace, { chart }: { chart: ChartBlock }): Promise<Picture> {
    return (await import('../../../renderer/charts/draw')).pictureAlone(chart, PICTURE_WIDTH);
  },
};
