import type { Imported } from '../../import/assemble';
import { attempt, InputError } from '../../notice/notice';
import { findColumn } from '../../table/table';
import { createProject, type Project } from '../project';
import { keptSpelling } from './doubts';
import { withFoundCodes } from './found-codes';
import type { Step } from './settings';
import { applyStep } from './steps';

/** The file's rows would otherwise be taken for the long table's. A file that is in long form already needs no stacking. */
function checkIsLong({ table }: Project, step: Step, refusal: InputError): void {
  if (step.step === 'stackColumns' && !(findColumn(table, step.names) && findColumn(table, step.values)))
    throw new InputError(
      `The file cannot be stacked into ${step.values} as the table was. ${refusal.message} Mend the file, or open it as a new project.`,
    );
}

/** A blank project of a file's table, after this project's changes to whole columns. Those that do not apply are skipped. */
export function withStepsReplayed({ name, data }: Project, imported: Imported, mustStack = false): Project {
  const blank = createProject(name, imported.table);
  const replayed = data.steps.reduce(
    (before, step) => {
      const after = attempt(() => applyStep(before, step));
      if (!(after instanceof InputError)) return after;
      if (mustStack) checkIsLong(before, step, after);
      return before;
    },
    {
      ...blank,
      data: {
        ...blank.data,
        notices: imported.notices,
        spelling: keptSpelling({ ...imported, settled: data.settled }),
        precedents: imported.precedents,
        settled: data.settled,
      },
    },
  );
  return withFoundCodes(replayed, imported.missingCodes);
}
