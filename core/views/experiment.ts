import { z } from 'zod';
import { isBlockColumn } from '../design/experiment/recognise';
import type { PlannedFactor } from '../design/experiment/request';
import { columnOf, layersOf, variableFor } from '../formula/edit/variable';
import { printExpression } from '../formula/print';
import { expandFormula, type Formula } from '../formula/terms';
import { columnEnds } from '../infer/ends';
import type { Notice } from '../notice/notice';
import { countText, listText } from '../notice/phrases';
import { waitingResponses } from '../project/experiment/first-models';
import { plannedFactors } from '../project/experiment/planned-factors';
import { designCoder, factorsOfProject } from '../project/experiment/templates';
import { idMeant } from '../project/active-model';
import { modelWithId } from '../project/model';
import type { Project } from '../project/project';
import { workingData } from '../project/working-data';
import { fewValues, summaryOf } from '../table/summary';
import { findColumn } from '../table/table';
import { projectQuery, query } from './query';

const MOST_NUMBERED_LEVELS = 12;

/** Uncoded, a main effect is the slope where the other factors are 0, which may be far from every run. */
function codingOffers(project: Project, id: number, { response, terms }: Formula): Notice[] {
  const inProducts = terms.flatMap((term) =>
    term.filter((variable) => term.length > 1 || layersOf(variable).power > 1),
  );
  if (!inProducts.length) return [];
  const code = designCoder(project, response);
  const isAlready = (name?: string): boolean =>
    factorsOfProject(project).some(({ column, ends }) => column === name && ends?.join() === '-1,1');
  const changed = [...new Set(inProducts)].filter(
    (variable) =>
      printExpression(code(variable)) !== printExpression(variable) &&
      (layersOf(variable).scaling === 'coded' || !isAlready(columnOf(variable))),
  );
  if (!changed.length) return [];
  const names = listText([...new Set(changed.flatMap((variable) => columnOf(variable) ?? []))], 4);
  const message = changed.every((variable) => layersOf(variable).scaling === 'coded')
    ? `The coding of ${names} puts −1 and +1 at the most extreme runs, not at the factorial points.`
    : `This looks like a designed experiment. With ${names} uncoded in products or squares, a main effect is the slope where those are 0, not at the centre of the design.`;
  const fixes = [{ label: 'Code from low to high', command: 'codeFactors', args: { id } }];
  return [{ code: 'uncoded-factors', tone: 'info', message, fixes }];
}

/** Small whole numbers that repeat may only be labels. A straight line in one column is not questioned. */
function factorOffers(project: Project, id: number, { terms }: Formula): Notice[] {
  const { table, rows } = workingData(project);
  const variables = [...new Set(terms.flat())];
  const columns = [...new Set(variables.flatMap((variable) => columnOf(variable) ?? []))].filter((name) => {
    const column = findColumn(table, name);
    const isPlain = variables.every((variable) => columnOf(variable) !== name || variable.type === 'column');
    const isBlock = isBlockColumn(name, project.experiment);
    if (column?.kind !== 'numeric' || column.formula || !isPlain || (!isBlock && terms.length < 2))
      return false;
    if (!isBlock && (column.extent.min < 0 || column.extent.max > MOST_NUMBERED_LEVELS)) return false;
    if (project.experiment?.factors.some((factor) => factor.column === name)) return false;
    const levels = fewValues(column.values, rows, Math.min(MOST_NUMBERED_LEVELS, rows.length / 2)) ?? [];
    return levels.length > (isBlock ? 1 : 2) && levels.every(Number.isInteger);
  });
  if (!columns.length) return [];
  const message =
    columns.length > 1
      ? `${listText(columns, 3)} hold a few whole numbers, and enter as straight lines. Any that only labels groups should be a factor.`
      : `${columns[0]} holds a few whole numbers, and enters as a straight line. If they only label groups, it should be a factor.`;
  const fixes = columns.slice(0, 3).map((column) => ({
    label: `Treat ${column} as a factor`,
    command: 'setScaling',
    args: { id, columns: [column], scaling: 'factor' },
  }));
  return [{ code: 'numbered-levels', tone: 'info', message, fixes }];
}

export const designOffers = (project: Project, id: number, formula: Formula): Notice[] => [
  ...codingOffers(project, id, formula),
  ...factorOffers(project, id, formula),
];

export const experimentQueries = {
  /** Each number's low and high: as the model has them, or else the design's, or else the data's. */
  codingEnds: query(
    z.object({ id: z.int(), columns: z.array(z.string()), form: z.string().optional() }),
    (project, { id, columns, form }) => {
      const formula = expandFormula(modelWithId(project.models, idMeant(project, id)).spec.formula);
      const { table, rows } = workingData(project);
      return columns.flatMap((column) => {
        const found = findColumn(table, column);
        if (!found || found.kind === 'categorical') return [];
        const { min, max } = summaryOf(found, rows);
        const [low, high] =
          columnEnds(layersOf(variableFor(formula, column, form))) ??
          factorsOfProject(project).find((factor) => factor.column === column)?.ends ??
          (min < max ? [min, max] : [-1, 1]);
        return [{ column, low, high }];
      });
    },
  ),
  /** The factors and responses of the project's experiment, from which a follow-up starts. */
  lastExperiment: projectQuery((project) => ({
    factors: plannedFactors(project).map(({ column, levels }): PlannedFactor => ({
      name: column.name,
      levels,
    })),
    responses: project.experiment?.responses.map(({ column }) => column) ?? [],
  })),
  /** What to do next with a planned experiment, until each response has a model. */
  experimentStep: projectQuery((project): { message: string; isReady: boolean } | null => {
    const waiting = waitingResponses(project);
    if (!waiting.length) return null;
    const runs = workingData(project).rows.length;
    const begun = waiting.filter(({ entered }) => entered);
    const names = listText(waiting.map(({ column }) => column));
    if (!begun.length)
      return {
        message: `Make the runs in this order, then type or paste ${names} into the table.`,
        isReady: false,
      };
    const counts = waiting.map(({ column, entered }) => `${column} for ${countText(entered)}`);
    const message = waiting.every(({ entered }) => entered === runs)
      ? `Every run has its ${names}.`
      : `Of the ${countText(runs)} runs, the table has ${listText(counts)}.`;
    return { message, isReady: true };
  }),
};
