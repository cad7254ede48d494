import { AIMS } from '../../core/infer/optimum/desirability';
import { InputError } from '../../core/notice/notice';
import { listText, suggestion } from '../../core/notice/phrases';
import { fittedResponses, responsesOf } from '../../core/project/aims/study';
import { typedAmount } from '../../core/project/data/typed-values';
import type { Project } from '../../core/project/project';
import { columnNamed } from '../../core/table/table';
import { changed } from './change';
import type { Options } from './options';

const amountOf = (text: string, kind: 'numeric' | 'date' = 'numeric'): number =>
  typedAmount(kind, text, { decimal: 'point' });

/** NAME or NAME=REST, where a name may itself hold "=". */
function split(text: string, names: readonly string[], what: string): { name: string; rest?: string } {
  const name = names.findLast((each) => text === each || text.startsWith(`${each}=`));
  if (name !== undefined) return { name, rest: text === name ? undefined : text.slice(name.length + 1) };
  const [given] = text.split('=');
  const hint = suggestion(given, names) || (names.length ? ` They have ${listText(names)}.` : '');
  throw new InputError(`No model has the ${what} ${given}.${hint}`);
}

function namedResponse(project: Project, text: string): { response: string; rest: string } {
  const keys = responsesOf(project).map(({ key }) => key);
  const names = keys.map((key) => key.replaceAll('`', ''));
  const { name, rest = '' } = split(text.replaceAll('`', ''), names, 'response');
  return { response: keys[names.indexOf(name)], rest };
}

function withGoal(project: Project, text: string): Project {
  const { response, rest } = namedResponse(project, text);
  const [word, limits, ...more] = rest.split(':');
  const aim = AIMS.find((each) => each === word.toLowerCase());
  const texts = limits?.split(',') ?? [];
  if (!aim || more.length || !(aim === 'target' ? [3] : [0, 2]).includes(texts.length))
    throw new InputError(
      `--goal takes Y=max, Y=min, either with :LOW,HIGH, or Y=target:LOW,TARGET,HIGH, not ${text}.`,
    );
  if (project.aims.goals?.some((goal) => goal.response === response))
    throw new InputError(`--goal is given twice for ${response}.`);
  const figures = texts.map((each) => amountOf(each));
  const target = aim === 'target' ? figures[1] : undefined;
  return changed(project, 'setGoal', { response, aim, low: figures[0], target, high: figures.at(-1) });
}

function withImportance(project: Project, text: string): Project {
  const { response, rest } = namedResponse(project, text);
  if (!project.aims.goals?.some((goal) => goal.response === response))
    throw new InputError(`--importance needs a --goal for ${response}.`);
  return changed(project, 'setGoal', { response, weight: amountOf(rest) });
}

const predictorNames = (project: Project): string[] => [
  ...new Set(fittedResponses(project).flatMap(({ inputs }) => inputs)),
];

function withLeeway(project: Project, mode: 'lock' | 'vary' | 'whole', text: string): Project {
  const { name: column, rest } = split(text, predictorNames(project), 'predictor');
  const { kind } = columnNamed(project.table, column);
  if (mode === 'lock') {
    if (!rest) throw new InputError(`--lock takes COLUMN=VALUE, not ${text}.`);
    const position =
      kind === 'categorical' ? { column, level: rest } : { column, value: amountOf(rest, kind) };
    const moved = changed(project, 'moveProfiler', { level: String(position.value), ...position });
    return changed(moved, 'setLeeway', { ...position, mode, clear: kind === 'categorical' ? [] : ['level'] });
  }
  if (rest === undefined) return changed(project, 'setLeeway', { column, mode });
  if (kind === 'categorical')
    throw new InputError(`${column} is a factor, and has no bounds. Lock it, or let it vary.`);
  if (rest.split(',').length !== 2)
    throw new InputError(`--${mode} takes COLUMN or COLUMN=LOW,HIGH, not ${text}.`);
  const [low, high] = rest.split(',').map((each) => amountOf(each, kind));
  return changed(project, 'setLeeway', { column, mode, low, high });
}

function withInverse(project: Project, { inverse, wanted }: Options): Project {
  if (inverse === undefined && wanted === undefined) return project;
  if (inverse === undefined || wanted === undefined)
    throw new InputError('--inverse and --wanted go together, as in --inverse dose --wanted 0.5.');
  const { name: column } = split(inverse, predictorNames(project), 'predictor');
  return project.models.reduce(
    (now, { id }) => changed(now, 'setInverse', { id, column, wanted: amountOf(wanted) }),
    project,
  );
}

/** `--goal` flags take the place of a saved project's goals. */
export function withAims(project: Project, options: Options): Project {
  let next = project;
  for (const { response } of (options.goal && project.aims.goals) ?? [])
    next = changed(next, 'removeGoal', { response });
  for (const text of options.goal ?? []) next = withGoal(next, text);
  for (const text of options.importance ?? []) next = withImportance(next, text);
  for (const mode of ['vary', 'whole', 'lock'] as const)
    for (const text of options[mode] ?? []) next = withLeeway(next, mode, text);
  return withInverse(next, options);
}
