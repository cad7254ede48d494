import { type Block, heading, noticeBlocks, sentence } from '../blocks/block';
import { withEdits } from '../blocks/chart-edits';
import { planModel } from '../design/plan';
import { attempt, InputError } from '../notice/notice';
import { listText } from '../notice/phrases';
import { keptEdits } from '../project/charts/kept-edits';
import type { Project } from '../project/project';
import type { Paper } from '../project/report/settings';
import { activeModel } from '../project/results';
import { responseColumns } from '../project/validation/held-out-rows';
import type { ProjectResult } from './project-result';
import { resultsFor } from './results';
import { blocksOf } from './shown';

const MOST_TERMS_BY_DEFAULT = 25;

/** A larger model's equation and ANOVA would fill pages with what its table of coefficients says. */
function isSmall(project: Project): boolean {
  const model = activeModel(project);
  const plan = model && attempt(() => planModel(model.spec, project.table));
  return !plan || plan instanceof InputError || plan.formula.terms.length <= MOST_TERMS_BY_DEFAULT;
}

/** In their default order: verdict, data, leaderboard, the chosen model, its checks, validation, predictions, methods. */
export const sectionsOf = (project: Project): ProjectResult[] =>
  resultsFor(project, activeModel(project)).filter(({ section }) => section);

/** A section under its heading. Bad input in one section is a notice there, and spoils no other. */
export function sectionBlocks(project: Project, section: ProjectResult): Block[] {
  const request = { medium: 'report', model: activeModel(project) } as const;
  const result = attempt(() => blocksOf(project, section, request));
  const blocks =
    result instanceof InputError ? noticeBlocks([{ code: 'section', message: result.message }]) : result;
  return blocks.length ? [heading(2, section.title), ...blocks] : [];
}

/** Every section in the user's order. One that they have not placed follows the one it follows by default. */
export function outline(project: Project): { section: ProjectResult; included: boolean }[] {
  const sections = sectionsOf(project);
  const chosen = new Map(project.report.sections.map(({ id, included }) => [id, included]));
  const order = [...chosen.keys()].flatMap((id) => sections.filter((section) => section.id === id));
  sections.forEach((section, k) => {
    if (!chosen.has(section.id)) order.splice(order.indexOf(sections[k - 1]) + 1, 0, section);
  });
  const isUsual = ({ section }: ProjectResult): boolean =>
    section === 'usual' || (section === 'if-small' && isSmall(project));
  return order.map((section) => ({ section, included: chosen.get(section.id) ?? isUsual(section) }));
}

export function reportTitle({ report, name, table, models }: Project): string {
  const responses = responseColumns(table, models);
  const subject = `${models.length > 1 ? 'models' : 'a model'} of ${listText(responses, 3)}`;
  return report.title.trim() || (responses.length ? `${name}: ${subject}` : name);
}

/** The title, and the user's notes as paragraphs. */
export function openingBlocks(project: Project): Block[] {
  const paragraphs = project.report.notes.split(/\n\s*\n/).filter((text) => text.trim());
  return [heading(1, reportTitle(project)), ...paragraphs.map((text) => sentence(text.trim()))];
}

/** All that a page needs to be set. */
export interface Report {
  title: string;
  digits: number;
  paper: Paper;
  blocks: Block[];
}

export function reportOf(project: Project): Report {
  const { digits, paper } = project.report;
  const body = outline(project).flatMap(({ section, included }) =>
    included ? sectionBlocks(project, section) : [],
  );
  return {
    title: reportTitle(project),
    digits,
    paper,
    blocks: [...openingBlocks(project), ...withEdits(body, keptEdits(project))],
  };
}
