import { isExhibit } from '../blocks/addressed';
import { inApaStyle } from '../blocks/apa';
import { type Block, heading, noticeBlocks } from '../blocks/block';
import { withEdits } from '../blocks/chart-edits';
import { attempt, InputError } from '../notice/notice';
import { listText } from '../notice/phrases';
import { keptEdits } from '../project/charts/kept-edits';
import { chosenModels, responseOf, showing } from '../project/chosen-models';
import type { Project } from '../project/project';
import type { Paper, TableStyle } from '../project/report/page';
import { activeModel } from '../project/results';
import { responseColumns } from '../project/validation/held-out-rows';
import { columnLabels } from '../table/names';
import { itemBlocks, paragraphs } from './items';
import { outline, type Part, partsOf, sectionsOf } from './outline';
import type { ProjectResult } from './project-result';
import { blocksOf } from './shown';

/** Where the report covers several responses, a section about one model says which. */
function sectionTitle(project: Project, { title, isPerModel, isOfModel }: ProjectResult): string {
  const model = activeModel(project);
  const isOneOfMany = model && (isPerModel || isOfModel) && chosenModels(project).length > 1;
  const response = isOneOfMany ? responseOf(project, model) : undefined;
  return response ? `${title}: ${response.label}` : title;
}

/** A section under its heading. Bad input in one section is a notice there, and spoils no other. */
export function sectionBlocks(project: Project, section: ProjectResult): Block[] {
  const request = { medium: 'report', model: activeModel(project) } as const;
  const result = attempt(() => blocksOf(project, section, request));
  const blocks =
    result instanceof InputError ? noticeBlocks([{ code: 'section', message: result.message }]) : result;
  // Several responses' residual plots would fill pages. The findings stay, and any plot can be added.
  const isBrief = section.id === 'checks' && chosenModels(project).length > 1;
  const shown = isBrief ? blocks.filter((block) => !isExhibit(block)) : blocks;
  return shown.length ? [heading(2, sectionTitle(project, section)), ...shown] : [];
}

export function partBlocks(project: Project, { id, model, item }: Part): Block[] {
  if (item) return itemBlocks(project, item);
  const view = showing(project, model ?? project.activeModel);
  return sectionsOf(view).flatMap((section) => (section.id === id ? sectionBlocks(view, section) : []));
}

export const inTableStyle = ({ report }: Project, blocks: Block[]): Block[] =>
  report.tableStyle === 'APA' ? blocks.map(inApaStyle) : blocks;

export function reportTitle({ report, name, table, models }: Project): string {
  const labels = columnLabels(table);
  const responses = responseColumns(table, models).map((column) => labels.get(column) ?? column);
  const subject = `${models.length > 1 ? 'models' : 'a model'} of ${listText(responses, 3)}`;
  return report.title.trim() || (responses.length ? `${name}: ${subject}` : name);
}

/** The title, and the user's notes as paragraphs. */
export const openingBlocks = (project: Project): Block[] => [
  heading(1, reportTitle(project)),
  ...paragraphs(project.report.notes),
];

/** All that a page needs to be set. */
export interface Report {
  title: string;
  digits: number;
  paper: Paper;
  tableStyle: TableStyle;
  blocks: Block[];
}

/** A document of these blocks, or else the whole report. */
export function reportOf(project: Project, only?: readonly Block[]): Report {
  const { digits, paper, tableStyle } = project.report;
  const blocks = only ?? [
    ...openingBlocks(project),
    ...partsOf(project, outline(project)).flatMap((part) => partBlocks(project, part)),
  ];
  return {
    title: reportTitle(project),
    digits,
    paper,
    tableStyle,
    blocks: inTableStyle(project, withEdits(blocks, keptEdits(project))),
  };
}
