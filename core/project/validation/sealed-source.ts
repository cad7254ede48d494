import { InputError, type Notice } from '../../notice/notice';
import { findColumn, type Table } from '../../table/table';
import type { Project } from '../project';
import { heldOutRows, sealedColumns } from './held-out-rows';

const isLetter = (text: string): boolean => /[\p{L}\p{N}_]/u.test(text);

function mentions(message: string, name: string): boolean {
  for (let at = message.indexOf(name); at >= 0; at = message.indexOf(name, at + 1))
    if (!isLetter(message.charAt(at - 1)) && !isLetter(message.charAt(at + name.length))) return true;
  return false;
}

/** What the import had to say, less anything about a sealed column: such notices quote and count its cells. */
export function importNotices(project: Project): Notice[] {
  const names = new Set(sealedColumns(project));
  // A notice knows a column by the name that it had in the file.
  for (const step of project.data.steps.toReversed())
    if (step.step === 'renameColumn' && names.has(step.to)) names.add(step.column);
  return project.data.notices.filter(({ message }) => ![...names].some((name) => mentions(message, name)));
}

/** A hold-out knows its rows by their places in the file, so a reload must leave them there, and sealed columns too. */
export function checkHoldOutSurvives(
  project: Project,
  fresh: Table,
  countInPlace: (ids: Uint32Array) => number,
): void {
  const { validation } = project;
  if (!validation.holdOut) return;
  const hidden = sealedColumns(project);
  const isInPlace = countInPlace(validation.holdOut.ids) === heldOutRows(project).length;
  if (isInPlace && hidden.every((name) => findColumn(fresh, name))) return;
  throw new InputError(
    'The hold-out’s rows or responses have moved or changed in the file, so it cannot be kept. Remove it on the Validate tab, then reload.',
  );
}
