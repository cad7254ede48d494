import { type Block, sentence, type SentenceBlock, type TableBlock } from '../../../blocks/block';
import { figureColumn } from '../../../blocks/columns';
import { pText } from '../../../blocks/format';
import { type Family, familyOf, levelTest, unlikeLevels } from '../../../compare/level-test';
import type { ModelSpec } from '../../../design/spec';
import type { NestedTest } from '../../../estimators/comparing';
import { groupColumns } from '../../../formula/grouping';
import { conditionLabel } from '../../../formula/subset';
import { expandFormula } from '../../../formula/terms';
import { type Strength, strengthOf } from '../../../infer/evidence';
import { attempt, InputError } from '../../../notice/notice';
import { listText, modelHandle } from '../../../notice/phrases';
import { errorsOfModel } from '../../../project/errors';
import type { Model } from '../../../project/model';
import { modelName } from '../../../project/model-name';
import type { Project } from '../../../project/project';
import { activeModel } from '../../../project/results';
import { workingData } from '../../../project/working-data';
import {
  DF_COLUMN,
  pOf,
  ratioColumns,
  robustCells,
  robustNote,
  robustRatioNote,
  testColumns,
} from '../../../results/test-columns';
import { noteOf } from '../../../results/wording';
import { sideBySideTable } from './side-by-side';

const DIFFER: Record<Strength, string> = {
  clear: 'differ',
  narrow: 'seem to differ',
  none: 'do not clearly differ',
};

export function hasLevelModels(project: Project): boolean {
  const model = activeModel(project);
  return !!model && !!(familyOf(project.models, model) ?? unlikeLevels(project.models, model));
}

function answer(
  { confidence }: Project,
  { column, members }: Family<Model>,
  test: NestedTest,
): SentenceBlock {
  const p = pOf(test);
  const levels = listText(
    members.map(({ value }) => conditionLabel(value)),
    6,
  );
  if (Number.isNaN(p))
    return sentence(
      `${Number.isNaN(test.p) ? 'The rows are too few to test' : 'The chosen standard errors cannot test'} whether the models for ${column} ${levels} differ.`,
    );
  const strength = strengthOf(p, confidence);
  const name = test.robust ? 'robust Wald test' : 'f' in test ? 'Chow test' : 'likelihood ratio test';
  return sentence(
    `The models for ${column} ${levels} `,
    { strong: DIFFER[strength] },
    ` (${name}, ${pText(p)})`,
    strength === 'none' ? ': one set of coefficients may do for them all.' : ' in at least one coefficient.',
  );
}

/** What the test lets differ between the levels, and what it holds in common. */
function scopeText({ formula }: ModelSpec): string {
  const { grouping, intercept } = expandFormula(formula);
  const groups = listText(groupColumns({ grouping }));
  if (grouping?.style === 'absorbed')
    return `The test is of all the slopes at once, and of any shift between the levels that is not absorbed. Each absorbed effect of ${groups} is taken to be the same at every level.`;
  const common = grouping ? ` Each ${groups} is taken to have the same effect at every level.` : '';
  return `The test is of all the coefficients at once${intercept ? ', the intercept among them' : ''}.${common}`;
}

function testTable(
  project: Project,
  model: Model,
  { column, shared }: Family<Model>,
  test: NestedTest,
  n: number,
): TableBlock {
  const errors = test.robust && errorsOfModel(project, model);
  const isF = 'f' in test;
  return {
    type: 'table',
    id: 'level_test',
    title: `One model for all, against one for each ${column}`,
    columns: [
      figureColumn('n', 'Rows', 'The rows of all these levels.', 'count'),
      { ...DF_COLUMN, help: 'How many more coefficients the separate models have.' },
      isF
        ? figureColumn('df_residual', 'Residual df', 'What the separate models leave, together.', 'count')
        : figureColumn('chi_sq', 'χ²', 'Twice the gain in log-likelihood.', 'statistic'),
      ...(isF ? testColumns : ratioColumns)(errors),
    ],
    rows: [
      {
        column,
        n,
        df: test.df,
        ...(isF ? { df_residual: test.residualDf, f: test.f } : { chi_sq: test.chiSquared }),
        p: test.p,
        ...robustCells(test.robust),
      },
    ],
    note: noteOf(
      scopeText(shared),
      errors
        ? (isF ? robustNote : robustRatioNote)(errors)
        : 'It takes any variance or dispersion to be the same at every level.',
    ),
  };
}

function testBlocks(project: Project, model: Model, family: Family<Model>): Block[] {
  const result = attempt(() => levelTest(family, workingData(project), errorsOfModel(project, model)));
  if (!(result instanceof InputError) && 'test' in result)
    return [
      answer(project, family, result.test),
      testTable(project, model, family, result.test, result.rows),
    ];
  const why = result instanceof InputError ? `. ${result.message}` : `: ${result.reason}.`;
  const message = `There is no test of whether the models for each ${family.column} differ${why}`;
  return [{ type: 'notice', code: 'no-level-test', tone: 'info', message }];
}

/** Why a level's model is not set beside this one, as after an edit to only one of them. */
function unlikeNotices({ models }: Project, model: Model): Block[] {
  const unlike = unlikeLevels(models, model);
  if (!unlike) return [];
  const { column, members } = unlike;
  const own = modelHandle(model.id);
  const others = listText(
    members.map((other) => `${modelHandle(other.model.id)} (${conditionLabel(other.value)})`),
    6,
  );
  const [differ, are] = members.length > 1 ? ['differ', 'they are'] : ['differs', 'it is'];
  const message = `${others} ${differ} from ${own} in more than the level of ${column}, so ${are} not compared with it here. The test needs the same model for each level.`;
  const fix = {
    label: `Fit ${own}’s model to every level`,
    command: 'modelPerLevel',
    args: { id: model.id, column },
  };
  return [{ type: 'notice', code: 'unlike-levels', tone: 'info', message, fixes: [fix] }];
}

/** Whether the models for each level differ, and their coefficients. */
export function levelBlocks(project: Project, model: Model): Block[] {
  const family = familyOf(project.models, model);
  const unlike = unlikeNotices(project, model);
  if (!family) return unlike;
  const labels = new Map(
    family.members.map(({ model: member, value }) => [
      `estimate_${member.id}`,
      `${conditionLabel(value)} (${modelName(project.models, member)})`,
    ]),
  );
  const tables = sideBySideTable(
    project,
    family.members.map((member) => member.model.id),
  ).map((table) => ({
    ...table,
    title: `Coefficients for each ${family.column}`,
    columns: table.columns.map((column) => ({ ...column, label: labels.get(column.key) ?? column.label })),
    note: 'Each R² and AIC is for that level’s own rows, so they do not rank these models.',
  }));
  return [...testBlocks(project, model, family), ...unlike, ...tables];
}

/** For the command line: one test for each family. */
export function levelTestTables(project: Project): Block[] {
  const blocks = project.models.flatMap((model) => {
    const family = familyOf(project.models, model);
    return family?.members[0].model === model ? testBlocks(project, model, family) : [];
  });
  const message =
    'A test of levels needs models that differ only in a condition such as subset = sex == "F".';
  return blocks.length ? blocks : [{ type: 'notice', code: 'no-level-test', tone: 'info', message }];
}
