import { columnsIn } from '../../core/formula/expression';
import { expandFormula } from '../../core/formula/terms';
import { InputError } from '../../core/notice/notice';
import type { Project } from '../../core/project/project';
import type { SearchSettings } from '../../core/project/search/settings';
import { CRITERIA, DIRECTIONS, SCOPES, STAGE_KINDS } from '../../core/search/settings';
import { columnNamed } from '../../core/table/table';
import { oneOf, type Options, wholeNumber } from './options';

function probability(name: string, value: string | undefined): number | undefined {
  if (value === undefined) return undefined;
  if (Number(value) > 0 && Number(value) <= 1) return Number(value);
  throw new InputError(`--${name} must be above 0 and at most 1, not ${value}.`);
}

export function searchSettings({ search, table }: Project, options: Options): SearchSettings {
  const criterion = oneOf('criterion', options.criterion, [...CRITERIA, 'cp']);
  const forced = (options.force ?? []).flatMap((text) => expandFormula(`y ~ ${text}`).mentioned);
  for (const name of [...columnsIn(...forced), ...(options.ignore ?? [])]) columnNamed(table, name);
  const [enter, remove] = (['p-enter', 'p-remove'] as const).map((name) => probability(name, options[name]));
  return {
    kinds:
      options.search?.split(',').flatMap((kind) => oneOf('search', kind.trim(), STAGE_KINDS) ?? []) ??
      search.kinds,
    scope: oneOf('candidates', options.candidates, SCOPES) ?? search.scope,
    forcedFormulas: options.force ?? search.forcedFormulas,
    ignoredColumns: options.ignore ?? search.ignoredColumns,
    direction: oneOf('direction', options.direction, DIRECTIONS) ?? search.direction,
    criterion: !criterion || criterion === 'cp' ? search.criterion : criterion,
    enter: enter ?? Math.min(search.enter, remove ?? 1),
    remove: remove ?? Math.max(search.remove, enter ?? 0),
    choice: !criterion || criterion === 'p' ? search.choice : criterion,
    mostTerms: wholeNumber('most-terms', options['most-terms'], 1) ?? search.mostTerms,
  };
}
