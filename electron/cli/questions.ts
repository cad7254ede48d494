import { readDate, readNumber, whyNoDate, whyNoNumber } from '../../core/import/spelling/typed';
import { UnknownItem } from '../../core/infer/questions/line-text';
import { attempt, InputError } from '../../core/notice/notice';
import type { Project } from '../../core/project/project';
import { type Choices, MOST_SLOPE_VALUES } from '../../core/results/choices';
import { columnNamed, type Table } from '../../core/table/table';
import { changed } from './change';
import type { Options } from './options';

/** Every model that has the names in `text` gets its equations. At least one must. */
function withEquations(project: Project, text: string, column?: string): Project {
  if (!text.replaceAll(';', '').trim())
    throw new InputError('There is no equation to test, such as "a + b = 1".');
  let next = project;
  const refusals: InputError[] = [];
  for (const { id } of project.models) {
    next = changed(next, 'setEquations', { id, column, lines: [] });
    const tried = attempt(() => changed(next, 'typeEquations', { id, column, text }));
    if (tried instanceof UnknownItem) refusals.push(tried);
    else if (tried instanceof InputError) throw tried;
    else next = tried;
  }
  if (refusals.length < project.models.length) return next;
  throw refusals[0] ?? new InputError('A test needs a model, such as --model "y ~ x".');
}

function readPlaces(text: string, table: Table): Choices['slopeAt'] {
  const named = table.columns.findLast(({ name }) => text === name || text.startsWith(`${name}=`));
  const { name, kind } = named ?? columnNamed(table, text.split('=')[0]);
  const typed = text === name ? [] : text.slice(name.length + 1).split(',');
  if (kind === 'categorical' && typed.length)
    throw new InputError(`${name} is a factor, whose levels are all used. Write --at ${name}.`);
  if (typed.length > MOST_SLOPE_VALUES)
    throw new InputError(`--at takes at most ${MOST_SLOPE_VALUES} values.`);
  const spelling = { decimal: 'point' } as const;
  const values = typed.map((each) => {
    const value = kind === 'date' ? readDate(each, spelling) : readNumber(each, spelling);
    if (Number.isNaN(value))
      throw new InputError(kind === 'date' ? whyNoDate(each) : whyNoNumber(each, spelling));
    return value;
  });
  return { column: name, values };
}

function withSlopes(project: Project, { slope, at }: Options): Project {
  if (slope === undefined && at === undefined) return project;
  return changed(project, 'changeInference', {
    slopeColumn: slope && columnNamed(project.table, slope).name,
    slopeAt: at === undefined ? undefined : readPlaces(at, project.table),
  });
}

function withComparisons(project: Project, { means, within, control, contrast }: Options): Project {
  if (within === undefined && control === undefined && contrast === undefined) return project;
  if (means === undefined)
    throw new InputError('--within, --control and --contrast need --means, to say which factor is compared.');
  const column = columnNamed(project.table, means).name;
  const next = changed(project, 'changeInference', {
    factorColumn: column,
    withinColumn: within && columnNamed(project.table, within).name,
    control: control === undefined ? undefined : { column, level: control },
    comparison: contrast ? 'contrasts' : control === undefined ? 'pairs' : 'control',
  });
  return contrast ? withEquations(next, contrast.join(';'), column) : next;
}

export function withQuestions(project: Project, options: Options): Project {
  const next = withComparisons(withSlopes(project, options), options);
  return options.test ? withEquations(next, options.test.join(';')) : next;
}

/** Those that the options ask for, where `--tables` names none. */
export const questionTables = ({
  test,
  slope,
  at,
  within,
  control,
  contrast,
  goal,
  inverse,
}: Options): string[] => [
  ...(goal ? ['optimum', 'confirmation'] : []),
  ...(inverse ? ['inverse'] : []),
  ...(test ? ['combinations', 'hypothesis'] : []),
  ...((slope ?? at) ? ['slopes', 'turning_points'] : []),
  ...(within ? ['means', 'pairs'] : []),
  ...(control ? ['dunnett'] : []),
  ...(contrast ? ['contrasts'] : []),
];
