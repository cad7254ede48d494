import type { Span } from '../notice/notice';
import { columnRef, type Expression, literal } from './expression';
import { printExpression } from './print';

/** Its span is its name's. A bare name as its value is a word, such as `logistic`, and never a column. */
export interface Setting {
  name: string;
  value: Expression;
  span?: Span;
}

/** What stands around a formula in `kind(y ~ x, setting = value)`. Its span is its name's. */
export interface Kind {
  name: string;
  settings: readonly Setting[];
  span?: Span;
}

/** The kind of a formula that names none. */
export const PLAIN_KIND = 'lm';

/** A setting that every kind takes: the condition that its rows meet. */
export const SUBSET = 'subset';

/** The setting by which a kind models a yes or no. */
export const FAMILY = 'family';

/** Null takes the setting away. Text is a word. */
export function withSetting(kind: Kind, name: string, value: number | string | null): Kind {
  const others = kind.settings.filter((setting) => setting.name !== name);
  if (value === null) return { ...kind, settings: others };
  return {
    ...kind,
    settings: [...others, { name, value: typeof value === 'string' ? columnRef(value) : literal(value) }],
  };
}

export const kindName = (kind?: Kind): string => kind?.name ?? PLAIN_KIND;

/** The kinds that tune on the project's folds, so that other folds make another fit. */
export const isTuned = (kind?: Kind): boolean => ['lasso', 'ridge', 'elastic'].includes(kindName(kind));

const settingTexts = (settings: readonly Setting[] = []): string[] =>
  settings.map(({ name, value }) => `${name} = ${printExpression(value)}`);

/** The same for kinds that differ only in spelling or in the order of their settings. */
export const kindKey = (kind?: Kind): string =>
  JSON.stringify([kindName(kind), settingTexts(kind?.settings).sort()]);

/** "ridge, lambda = 5". The plain kind and any subset go unnamed. */
export const kindLabel = (kind?: Kind): string =>
  [
    ...(kindName(kind) === PLAIN_KIND ? [] : [kindName(kind)]),
    ...settingTexts(kind?.settings.filter(({ name }) => name !== SUBSET)),
  ].join(', ');

export const withinKind = (kind: Kind | undefined, formula: string): string =>
  kind ? `${kind.name}(${[formula, ...settingTexts(kind.settings)].join(', ')})` : formula;
