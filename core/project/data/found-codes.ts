import type { FoundCode } from '../../import/evidence/missing-codes';
import { mergeSettings } from '../../import/settings';
import type { Project } from '../project';
import { withData } from './change';
import { hiddenCells } from './hidden-cells';
import { nameBefore, namesBefore } from './settings';
import { stackedByEvery } from './stacking/records';

/** The codes that the import read as missing in this column. */
export function foundCodesOf({ data }: Project, name: string): string[] {
  const inFile = namesBefore(data.steps, name);
  return [
    ...new Set(data.precedents.flatMap((own) => (inFile.includes(own.name) ? (own.missing ?? []) : []))),
  ];
}

/** Codes that may have been found in sealed cells are neither shown nor withdrawn, unless the user has declared them too. */
export function sealedCodesOf(project: Project, name: string): string[] {
  const found = foundCodesOf(project, name);
  if (!found.length || !hiddenCells(project).columns.has(name)) return [];
  const { steps } = project.data;
  const inFile = nameBefore(steps, name);
  const declared = steps.flatMap((step, k) =>
    step.step === 'declareMissing' && nameBefore(steps.slice(0, k), step.column) === inFile
      ? [step.codes]
      : [],
  );
  return found.filter((code) => !declared.at(-1)?.includes(code));
}

/** Lists a file's codes beside the declared ones. This follows the replayed steps, which would withdraw any that they do not name. */
export function withFoundCodes(project: Project, found: readonly FoundCode[]): Project {
  const { table, data } = project;
  const stacked = stackedByEvery(found, data.steps);
  const added = table.columns.flatMap(({ name }) => {
    const inFile = nameBefore(data.steps, name);
    return stacked.filter(({ column }) => column === inFile).map((own) => ({ ...own, column: name }));
  });
  const others = data.missingCodes.filter(
    ({ column, code }) => !added.some((own) => own.column === column && own.code === code),
  );
  return { ...project, data: { ...data, missingCodes: [...added, ...others] } };
}

/** Once the user withdraws a code that the import found, no later reading guesses that column's codes. */
export function withGuessOverruled(project: Project, name: string, codes: readonly string[]): Project {
  const kept = [...codes, ...sealedCodesOf(project, name)];
  if (foundCodesOf(project, name).every((code) => kept.includes(code))) return project;
  const { steps, source, precedents, notices } = project.data;
  const inFile = namesBefore(steps, name);
  const choice = { columns: inFile.map((own) => ({ name: own, missing: [] })) };
  return withData(project, {
    source: source && { ...source, settings: mergeSettings(source.settings, choice) },
    precedents: precedents.map((own) =>
      inFile.includes(own.name) ? { ...own, missing: [], isSigned: true } : own,
    ),
    notices: notices.filter(({ code, doubt }) => code !== 'missing-code' || doubt?.column !== name),
  });
}
