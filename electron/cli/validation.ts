import { InputError } from '../../core/notice/notice';
import type { Model } from '../../core/project/model';
import type { Project } from '../../core/project/project';
import { responseColumns } from '../../core/project/validation/held-out-rows';
import type { HoldOutRule } from '../../core/resample/hold-out';
import { MOST_REPEATS } from '../../core/resample/limits';
import { changed } from './change';
import { askedTables, type Options, wholeNumber } from './options';

export function withFolds(project: Project, options: Options): Project {
  const columns = [
    ['given', options['fold-column']],
    ['grouped', options.groups],
    ['stratified', options.strata],
  ] as const;
  const named = columns.filter(([, column]) => column !== undefined);
  if (named.length > 1) throw new InputError('Give only one of --fold-column, --groups and --strata.');
  if (options['fold-column'] !== undefined && (options.folds ?? options.repeats) !== undefined)
    throw new InputError(`Give either --${options.folds ? 'folds' : 'repeats'} or --fold-column, not both.`);
  const { validation } = project;
  const repeats = wholeNumber('repeats', options.repeats, 1) ?? validation.repeats;
  if (repeats > MOST_REPEATS) throw new InputError(`--repeats can be at most ${MOST_REPEATS}.`);
  const folded = changed(project, 'changeFolds', {
    folds: wholeNumber('folds', options.folds, 2) ?? validation.folds,
    seed: wholeNumber('seed', options.seed, 0) ?? validation.seed,
    repeats,
  });
  const [method, column] = named[0] ?? ['random', undefined];
  const dropsGivenFolds = options.folds !== undefined && validation.foldColumn !== undefined;
  return named.length || dropsGivenFolds ? changed(folded, 'setFoldMethod', { method, column }) : folded;
}

function readRule(text: string, { validation: { seed, strataColumn: column }, table }: Project): HoldOutRule {
  if (text.includes('=')) {
    const name = table.columns.findLast((own) => text.startsWith(`${own.name}=`))?.name ?? text.split('=')[0];
    return { method: 'column', column: name, levels: [text.slice(name.length + 1)] };
  }
  const [, last, digits, percent] = /^(last:)?([\d.]+)(%)?$/.exec(text) ?? [];
  const share = Number(digits) / (percent ? 100 : 1);
  if (!(share > 0 && share < 1))
    throw new InputError(`--hold-out takes a share such as 0.2, last:0.2 or COLUMN=VALUE, not ${text}.`);
  if (last) return { method: 'last', share };
  return column === undefined
    ? { method: 'random', share, seed }
    : { method: 'stratified', share, seed, column };
}

/** Seals the responses of `models`, before any of them joins the project. */
export function withSeal(project: Project, models: readonly Model[], options: Options): Project {
  const text = options['hold-out'];
  if (text === undefined) return project;
  if (!models.length) throw new InputError('--hold-out needs a --model, to know which response to seal.');
  const responses = responseColumns(project.table, models);
  return changed(project, 'sealHoldOut', {
    rule: readRule(text, project),
    responses,
    at: new Date().toISOString(),
  });
}

/** A hold-out that this run sealed is opened if its table is asked for. A saved seal is never broken here. */
export function withOpening(project: Project, options: Options): Project {
  const opens = options['hold-out'] !== undefined && askedTables(options)?.includes('holdout');
  return opens ? changed(project, 'openHoldOut', { at: new Date().toISOString() }) : project;
}
