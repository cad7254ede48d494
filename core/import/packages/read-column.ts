import type { Notice } from '../../notice/notice';
import { counted, listText } from '../../notice/phrases';
import { LONGEST } from '../../table/descriptions';
import { oneLine } from '../../table/names';
import { extentOf } from '../../table/table';
import type { Cells } from '../cells';
import { declaredTextNotice, inOrder, secondsNotice, secondsPerUnit } from '../declared';
import { undeclaredCodeNotices } from '../evidence/missing-codes';
import { kindNotice } from '../kind-doubt';
import { interpret, type Meaning } from '../meaning';
import { choiceFor, type ColumnChoice, type ImportSettings, type Kind } from '../settings';
import { quoted, tidy } from '../spelling/words';
import type { DeclaredColumn, Texts } from './frame';

/** What the user, and an earlier file, say of a column. */
interface Wishes {
  choice: ColumnChoice;
  missing: string[];
  earlierKind?: Kind;
}

/** Levels for codes, in their order. Codes that share a label stay apart, as "Other (8)" and "Other (9)". */
function levelNames(
  codes: readonly (number | string)[],
  { valueLabels, isFactor }: DeclaredColumn,
): string[] {
  const labelOf = (code: number | string): string =>
    isFactor ? (valueLabels?.get(code) ?? '') : oneLine(tidy(valueLabels?.get(code) ?? '')) || String(code);
  const uses = new Map<string, number>();
  // Over all the labels, so that a level is named alike in every file with these labels.
  for (const code of new Set([...codes, ...(valueLabels?.keys() ?? [])]))
    uses.set(labelOf(code), (uses.get(labelOf(code)) ?? 0) + 1);
  return codes.map((code) =>
    labelOf(code) && uses.get(labelOf(code)) !== 1 ? `${labelOf(code)} (${code})` : labelOf(code),
  );
}

function asLevels(cells: Cells, order: readonly string[], { choice, missing }: Wishes): Meaning {
  const meaning = interpret(
    cells,
    { keepMarks: true, ...choice, kind: choice.kind ?? 'categorical' },
    { missing },
  );
  return { ...meaning, column: inOrder(meaning.column, order) };
}

function readTexts(declared: DeclaredColumn, { texts, codes }: Texts, wishes: Wishes): Meaning {
  const { choice, missing } = wishes;
  const isMissing = new Set([...(declared.missing ?? []), ...missing]);
  const kept = texts.map((text) => (isMissing.size && isMissing.has(text) ? '' : text));
  if (declared.valueLabels?.size && (choice.kind ?? 'categorical') === 'categorical') {
    const names = levelNames(kept, declared).map((name, code) => kept[code] && name);
    const order = [...kept.keys()].sort((a, b) => kept[a].localeCompare(kept[b], 'en', { numeric: true }));
    return asLevels(
      { texts: names, codes },
      order.map((code) => names[code]),
      wishes,
    );
  }
  const kind = choice.kind ?? wishes.earlierKind;
  const meaning = asLevels({ texts: kept, codes }, [], { ...wishes, choice: { ...choice, kind } });
  const notice = kind ? undefined : declaredTextNotice(choice.name, kept, declared.whyText);
  return notice ? { ...meaning, notices: [...meaning.notices, notice] } : meaning;
}

/** Clears the values that are declared missing or infinite, and says how many there were. */
function clearMissing(name: string, values: Float64Array, declared: DeclaredColumn): Notice[] {
  const { missing = [], missingRange: [low, high] = [NaN, NaN] } = declared;
  let infinite = 0;
  for (let row = 0; row < values.length; row++) {
    const value = values[row];
    if ((value >= low && value <= high) || (missing.length > 0 && missing.includes(value))) values[row] = NaN;
    else if (Math.abs(value) === Infinity) {
      values[row] = NaN;
      infinite++;
    }
  }
  const message = `In ${name}, ${counted(infinite, 'infinite value')} ${infinite === 1 ? 'was' : 'were'} read as missing.`;
  return infinite ? [{ code: 'infinite-values', message }] : [];
}

function readLabelled(declared: DeclaredColumn, values: Float64Array, wishes: Wishes): Meaning {
  const places = new Map<number, number>();
  const codes = new Int32Array(values.length);
  for (let row = 0; row < values.length; row++) {
    if (!places.has(values[row])) places.set(values[row], places.size);
    codes[row] = places.get(values[row]) ?? 0;
  }
  const sorted = [...places.keys()].filter((value) => !Number.isNaN(value)).sort((a, b) => a - b);
  const names = levelNames(sorted, declared);
  const texts = Array<string>(places.size).fill('');
  sorted.forEach((value, rank) => (texts[places.get(value) ?? 0] = names[rank]));
  return asLevels({ texts, codes }, names, wishes);
}

/** The labelled values that occur, and whether any other does. */
function coverage(
  values: Float64Array,
  labels: ReadonlyMap<number | string, string>,
): { used: number[]; isPartial: boolean } {
  const used = new Set<number>();
  let isPartial = false;
  for (const value of values)
    if (labels.has(value)) used.add(value);
    else isPartial ||= !Number.isNaN(value);
  return { used: [...used].sort((a, b) => a - b), isPartial };
}

function readAmounts(declared: DeclaredColumn, values: Float64Array, wishes: Wishes): Meaning {
  const { choice, missing, earlierKind } = wishes;
  const { toDays, valueLabels, isFactor } = declared;
  if (valueLabels && isFactor) return readLabelled(declared, values, wishes);
  const labels = !toDays && valueLabels?.size ? valueLabels : undefined;
  const { used = [], isPartial = true } = labels ? coverage(values, labels) : {};
  // An earlier file outranks the rule, since new rows may happen to hold only the labelled values.
  const asked = choice.kind ?? (labels && earlierKind !== 'date' ? earlierKind : undefined);
  const kind = asked ?? (toDays ? 'date' : used.length && !isPartial ? 'categorical' : 'numeric');
  if (labels && kind === 'categorical') return readLabelled(declared, values, wishes);

  const plain = { values, extent: extentOf(values), rows: new Uint32Array(), areDates: !!toDays };
  const meaning = interpret({ texts: [], codes: new Int32Array(), plain }, { ...choice, kind }, { missing });
  if (choice.kind || !used.length || !isPartial) return meaning;
  const examples = used
    .slice(0, 3)
    .map((value) => `${value} is ${quoted(oneLine(labels?.get(value) ?? ''))}`);
  const why = `Only some of its values have labels: ${listText(examples, 3, used.length)}`;
  meaning.notices.push(
    kindNotice(choice.name, 'numeric', 'categorical', { code: 'partly-labelled', why, isOpen: false }),
  );
  return meaning;
}

function readNumbers(declared: DeclaredColumn, values: Float64Array, wishes: Wishes): Meaning {
  const { choice, earlierKind } = wishes;
  const { period, isFactor, missing = [] } = declared;
  const asked = choice.kind ?? earlierKind;
  // As numbers, years and months are the file's own count of them, and not days.
  const toDays = period && asked === 'numeric' ? undefined : declared.toDays;
  const marks = toDays || isFactor ? [] : wishes.missing.filter(Boolean).map(Number).filter(Number.isFinite);
  const notices = clearMissing(choice.name, values, { ...declared, missing: [...missing, ...marks] });
  if (toDays)
    for (let row = 0; row < values.length; row++)
      if (!Number.isNaN(values[row])) values[row] = toDays(values[row]);
  if (declared.isSeconds && !choice.isInHours) notices.push(secondsNotice(choice.name));
  else if (declared.isSeconds)
    values.forEach((seconds, row) => (values[row] = seconds / secondsPerUnit(choice)));
  if (period && toDays && !choice.kind) {
    const why = `The file declares it to be ${period}s, so each is its ${period}’s first day`;
    notices.push(kindNotice(choice.name, 'date', 'numeric', { code: 'periods', why, isOpen: false }));
  }
  const meaning = readAmounts({ ...declared, toDays }, values, wishes);
  return { ...meaning, notices: [...notices, ...meaning.notices] };
}

/** Declared types are kept. Numbers are categories, in the order of their codes, only if every one has a label. */
export function readColumn(declared: DeclaredColumn, name: string, settings: ImportSettings): Meaning {
  const choice = choiceFor(name, settings);
  const precedent = settings.precedent?.columns?.find((column) => column.name === name);
  const wishes = {
    choice,
    missing: [...(settings.missing ?? []), ...(choice.missing ?? [])],
    earlierKind: precedent?.kind,
  };
  const { values } = declared;
  const meaning =
    values instanceof Float64Array
      ? readNumbers(declared, values, wishes)
      : readTexts(declared, values, wishes);
  if (meaning.column.kind === 'numeric' && !choice.missing)
    meaning.notices.push(...undeclaredCodeNotices(meaning.column, precedent));
  const label = oneLine(declared.label ?? '').slice(0, LONGEST.label);
  return label && label !== name ? { ...meaning, column: { ...meaning.column, label } } : meaning;
}
