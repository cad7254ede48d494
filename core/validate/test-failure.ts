import type { Gap } from '../design/usable-rows';
import type { Fit } from '../model/fit';
import type { BackTransform } from '../model/method';
import { whyUnpredictable } from '../model/unpredictable';
import type { InputError } from '../notice/notice';
import type { Data } from '../table/data';
import type { RowSet } from '../table/rows';
import { testErrors } from './test-rows';

/** Why a fit has no score on the test rows: the table does not suit it, or some rows cannot be predicted. */
export function testFailure(
  fit: Fit,
  data: Data,
  method: BackTransform,
  problem: InputError | undefined,
): { refusal: string } | { rows: RowSet; gaps: Gap[] } | undefined {
  if (problem) return { refusal: problem.message };
  const rows = testErrors(fit, data, method).failed;
  return rows.length ? { rows, gaps: whyUnpredictable(fit, { table: data.table, rows }) } : undefined;
}
