import type { Project } from '../project';
import { keepRecord, withEarlier, withValidation } from './record';
import type { HoldOut, Opening } from './settings';

/** `own` has the column names of its own time, so only what has happened since is taken from `known`. */
function laterOpening(own: Opening | undefined, known: Opening | undefined): Opening | undefined {
  if (!own || !known) return own ?? known;
  const { modelsChanged, dataChanged } = known;
  const isBehind = (modelsChanged && !own.modelsChanged) || (dataChanged && !own.dataChanged);
  return isBehind ? { ...own, modelsChanged, dataChanged } : own;
}

function caughtUp(holdOut: HoldOut, { holdOut: current, earlier }: Project['validation']): HoldOut {
  const same = current?.sealedAt === holdOut.sealedAt ? current : undefined;
  const known = same ?? earlier.find(({ sealedAt }) => sealedAt === holdOut.sealedAt);
  const opened = laterOpening(holdOut.opened, known?.opened);
  const isBehind = same && same.laterColumns.length > holdOut.laterColumns.length;
  if (opened === holdOut.opened && !isBehind) return holdOut;
  return { ...holdOut, opened, laterColumns: (isBehind ? same : holdOut).laterColumns };
}

export const hasSameHoldOuts = ({ validation: a }: Project, { validation: b }: Project): boolean =>
  a.holdOut === b.holdOut && JSON.stringify(a.earlier) === JSON.stringify(b.earlier);

/**
 * Undo and redo go from `current` to `restored`. What the user has seen cannot be taken back: an opened hold-out
 * stays open, and one whose sealing is undone joins the earlier ones.
 */
export function acrossUndo(current: Project, restored: Project): Project {
  const [now, then] = [current.validation, restored.validation];
  const holdOut = then.holdOut && caughtUp(then.holdOut, now);
  const goes = now.holdOut?.sealedAt === holdOut?.sealedAt ? undefined : now.holdOut;
  const earlier = goes ? withEarlier(now.earlier, goes) : now.earlier;
  const hadModels = now.hadModels || then.hadModels;
  const caught = withValidation(restored, { holdOut, earlier, hadModels });
  const isSame = hadModels === then.hadModels && hasSameHoldOuts(caught, restored);
  return keepRecord(current, isSame ? restored : caught);
}
