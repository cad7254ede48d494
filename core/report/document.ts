import { type Block, heading, noticeBlocks, sentence } from '../blocks/block';
import { planModel } from '../design/plan';
import { anovaSection } from '../estimators/least-squares/results/anova';
import { checksSection, furtherChecksSection } from '../estimators/least-squares/results/checks/checks';
import { coefficientBlocks } from '../estimators/least-squares/results/standardized';
import { workedBlocks } from '../estimators/least-squares/results/worked-r-squared';
import { attempt, InputError } from '../notice/notice';
import { listText } from '../notice/phrases';
import type { Project } from '../project/project';
import type { Paper } from '../project/report/settings';
import { activeModel } from '../project/results';
import { responseColumns } from '../project/validation/held-out-rows';
import { designSection } from '../results/design/design';
import { contourBlocks } from '../results/effects/contour';
import { effectBlocks, interactionBlocks } from '../results/effects/effects';
import { meansBlocks } from '../results/effects/means';
import { equationBlocks } from '../results/equation/equation';
import { meaningsTable } from '../results/equation/meanings';
import { formsBlocks } from './sections/comparison/forms';
import { furtherScoresBlocks, leaderboardBlocks } from './sections/comparison/leaderboard';
import { nestedTestsSection } from './sections/comparison/nested-tests';
import { sideBySideTable } from './sections/comparison/side-by-side';
import { verdictBlocks } from './sections/comparison/verdict';
import { dataBlocks } from './sections/data/data';
import { methodsBlocks } from './sections/methods';
import { aboutChosenModel, chosenModelBlocks } from './sections/model/model';
import { predictionsSection } from './sections/prediction/predictions';
import { nestedValidationSection } from './sections/search/nested-validation';
import { searchSection } from './sections/search/search';
import { validationBlocks } from './sections/validation/validation';

export interface Section {
  /** Saved in projects, so it must not change. */
  id: string;
  title: string;
  byDefault: boolean | ((project: Project) => boolean);
  /** Without the section's own heading; inner headings are level 3. No blocks means no section. `digits` are for figures in words. */
  blocks(project: Project, digits: number): Block[];
}

const MOST_TERMS_BY_DEFAULT = 25;

/** A larger model's equation and ANOVA would fill pages with what its table of coefficients says. */
function isSmall(project: Project): boolean {
  const model = activeModel(project);
  const plan = model && attempt(() => planModel(model.spec, project.table));
  return !plan || plan instanceof InputError || plan.formula.terms.length <= MOST_TERMS_BY_DEFAULT;
}

/** In their default order: verdict, data, leaderboard, the chosen model, its checks, validation, predictions, methods. */
export const SECTIONS: readonly Section[] = [
  { id: 'verdict', title: 'Verdict', byDefault: true, blocks: verdictBlocks },
  { id: 'data', title: 'Data', byDefault: true, blocks: dataBlocks },
  { id: 'leaderboard', title: 'Leaderboard', byDefault: true, blocks: leaderboardBlocks },
  { id: 'further-scores', title: 'Further scores', byDefault: false, blocks: furtherScoresBlocks },
  { id: 'forms', title: 'Functional forms', byDefault: true, blocks: aboutChosenModel(formsBlocks) },
  {
    id: 'side-by-side',
    title: 'Models side by side',
    byDefault: false,
    blocks: (project) => sideBySideTable(project),
  },
  { id: 'model', title: 'The chosen model', byDefault: true, blocks: chosenModelBlocks },
  { id: 'equation', title: 'Equation', byDefault: isSmall, blocks: aboutChosenModel(equationBlocks) },
  {
    id: 'meanings',
    title: 'Coefficients in words',
    byDefault: false,
    blocks: aboutChosenModel((project, model) => [meaningsTable(project, model)]),
  },
  {
    id: 'coefficient-plots',
    title: 'Coefficient plots and standardized coefficients',
    byDefault: false,
    blocks: aboutChosenModel(coefficientBlocks),
  },
  { id: 'anova', title: 'Analysis of variance', byDefault: isSmall, blocks: aboutChosenModel(anovaSection) },
  { id: 'nested', title: 'Nested models', byDefault: true, blocks: nestedTestsSection },
  { id: 'means', title: 'Adjusted means', byDefault: false, blocks: aboutChosenModel(meansBlocks) },
  {
    id: 'effects',
    title: 'Effect plots',
    byDefault: false,
    blocks: aboutChosenModel((project, model) => effectBlocks(project, model)),
  },
  {
    id: 'interactions',
    title: 'Interaction plots',
    byDefault: false,
    blocks: aboutChosenModel(interactionBlocks),
  },
  { id: 'contour', title: 'Contour plot', byDefault: false, blocks: aboutChosenModel(contourBlocks) },
  { id: 'checks', title: 'Checks', byDefault: true, blocks: checksSection },
  { id: 'further-checks', title: 'Further checks', byDefault: false, blocks: furtherChecksSection },
  {
    id: 'worked',
    title: 'How comparable R² arises',
    byDefault: false,
    blocks: aboutChosenModel(workedBlocks),
  },
  { id: 'design', title: 'Design', byDefault: false, blocks: aboutChosenModel(designSection) },
  { id: 'search', title: 'Model search', byDefault: false, blocks: aboutChosenModel(searchSection) },
  { id: 'validation', title: 'Validation', byDefault: true, blocks: validationBlocks },
  {
    id: 'nested-validation',
    title: 'Nested cross-validation',
    byDefault: false,
    blocks: aboutChosenModel(nestedValidationSection),
  },
  { id: 'predictions', title: 'Predictions', byDefault: true, blocks: predictionsSection },
  { id: 'methods', title: 'Methods', byDefault: true, blocks: methodsBlocks },
];

/** A section under its heading. Bad input in one section is a notice there, and spoils no other. */
export function sectionBlocks(project: Project, section: Section): Block[] {
  const result = attempt(() => section.blocks(project, project.report.digits));
  const blocks =
    result instanceof InputError ? noticeBlocks([{ code: 'section', message: result.message }]) : result;
  return blocks.length ? [heading(2, section.title), ...blocks] : [];
}

/** Every section in the user's order. One that they have not placed follows the one it follows by default. */
export function outline(project: Project): { section: Section; included: boolean }[] {
  const chosen = new Map(project.report.sections.map(({ id, included }) => [id, included]));
  const order = [...chosen.keys()].flatMap((id) => SECTIONS.filter((section) => section.id === id));
  SECTIONS.forEach((section, k) => {
    if (!chosen.has(section.id)) order.splice(order.indexOf(SECTIONS[k - 1]) + 1, 0, section);
  });
  const isUsual = ({ byDefault }: Section): boolean =>
    typeof byDefault === 'boolean' ? byDefault : byDefault(project);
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
  return { title: reportTitle(project), digits, paper, blocks: [...openingBlocks(project), ...body] };
}
